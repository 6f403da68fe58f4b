// Wrong results of the searches for routes that take more than a level and a query to show.
import { describe, expect, test } from "vitest";
import { createSearch, defineRule } from "../../src/index.js";
import { refusal } from "../support/environment.js";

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
