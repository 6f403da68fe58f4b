// Wrong results of the searches for routes that take more than a level and a query to show.
import { describe, expect, test } from "vitest";
import { createSearch, defineRule } from "../../src/index.js";
import { auditSearch, withUsualThresholds } from "../support/audit.js";
import { refusal } from "../support/environment.js";
import { orientationsOf } from "../support/orient.js";
import { withThresholds } from "../support/thresholds.js";

describe("a search that has thrown throws again, and is not unsolvable", () => {
  test("for costs that are too large", () => {
    const search = createSearch({ map: ["@~>"], legend: { "~": { cost: 1e300 } } });
    expect(refusal(() => search.step())).toMatch(/^bad-value/);
    expect(refusal(() => search.step())).toMatch(/^bad-value/);
  });

  test("for a rule that fails", () => {
    const admit = () => {
      throw new Error("broken");
    };
    const search = createSearch({ map: ["@.>"], rules: [defineRule({ name: "faulty", setup: () => ({ admit }) })] });
    expect(() => search.step()).toThrow("broken");
    expect(() => search.step()).toThrow("broken");
  });

  test("but not for a bad slice", () => {
    const search = createSearch({ map: ["@.>"] });
    expect(() => search.step({ ms: "soon" })).toThrow();
    expect(search.step().cost).toBe(2);
  });
});

// From the checkpoint P every way on is huge, and so are the penalties that the walker at checkpoint 1 then shares.
describe("a huge cost that the best route never pays", () => {
  const pocket = { collect: "all", wait: true };
  const legend = { ")": { enter: "right" }, P: { checkpoint: 1, leave: "down" } };
  const whole = {
    ...pocket,
    map: ["P@.1b)yxya..>", "~#####yyy####", ".......y#####"],
    legend: { ...legend, ".": { cost: 100 }, x: { cost: 64 }, y: { cost: 20 }, "~": { cost: 3e18 } },
  };
  const fractional = {
    ...pocket,
    map: ["P@.1.b)..a..>", "~#######.####", ".........####"],
    legend: { ...legend, ".": { cost: 0.3 }, "~": { cost: 1e15 } },
  };
  const eager = { "effort for each distance before sharpening": 0, "effort between pauses": 1 };
  const auditEagerly = (level, cost) =>
    withUsualThresholds(() =>
      withThresholds({ ...eager, "share of the usual stretch of work": 2 ** -24 }, () => auditSearch(level, {}, cost)),
    );

  test.each(orientationsOf(whole))("does not hide it, $name", ({ level }) => {
    expect(auditEagerly(level, 405).status).toBe("solved");
  });

  test.each(orientationsOf(fractional))("lifts no bound above it, $name", ({ level }) => {
    expect(auditEagerly(level, 6.8).status).toBe("solved");
  });
});
