// Levels on which a release gave a wrong result, each with the right one. They run mirrored and transposed too.
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { repair } from "../../src/design/index.js";
import { check, reachableCells, replay, solve } from "../../src/index.js";
import { expectCost } from "../support/agree.js";
import { fixture, IS_QUICK } from "../support/environment.js";
import { orientationsOf } from "../support/orient.js";
import { hop, wells } from "../support/own-rules.js";

const FAULTS = readdirSync(new URL("../fixtures/faults", import.meta.url))
  .filter((name) => name.endsWith(".jsonl"))
  .flatMap((name) =>
    fixture(`faults/${name}`)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
const isLarge = ({ level }) => level.map?.length * level.map?.[0].length > 5000;

function expectSolved({ level, query }, cost) {
  const result = solve(level, query);
  if (query.limits !== undefined && result.status === "limit") {
    expect(result.lowerBound).toBeLessThanOrEqual(cost * (1 + 1e-9));
    if (result.best) expect(replay(level, result.best.actions, query).won).toBe(true);
  } else if (cost === null) expect(result.status).toBe("unsolvable");
  else {
    expectCost(result.cost, cost);
    expect(replay(level, result.path, query)).toMatchObject({ legal: true, won: true });
  }
}

function expectChecked({ level, query, rows }, { status, passed, has, lacks, reachable }) {
  for (const prover of ["reduced", "direct", undefined]) {
    const result = check(level, { ...query, prover });
    const codes = result.findings.map(({ code }) => code);
    expect([prover, result.status, result.passed]).toEqual([prover, status, passed ?? status === "ok"]);
    expect(result.solution !== undefined).toBe(status !== "unsolvable");
    if (has !== undefined) expect(codes).toContain(has);
    for (const code of [lacks, "provers-disagree"]) expect(codes).not.toContain(code);
    if (reachable === undefined) continue;
    const marks = rows(reachable.map((row) => [...row])).flat();
    expect(reachableCells(level, { ...query, prover }).join("")).toBe(marks.join(""));
  }
}

describe.each(FAULTS)("$name", (fault) => {
  test.skipIf(IS_QUICK && isLarge(fault)).each(orientationsOf(fault.level, fault.query))("$name", (form) => {
    if (fault.cost !== undefined) expectSolved(form, fault.cost);
    if (fault.status !== undefined) expectChecked(form, fault);
  });
});

describe.each(["reduced", "direct"])("the items of a rule of one's own, to the %s prover", (prover) => {
  const legend = { w: { meta: "well" }, g: { meta: "gate" } };
  const messagesOn = (row, required = []) =>
    orientationsOf({ map: [row], legend, rules: [wells], expect: { required } }).flatMap(({ level }) =>
      check(level, { prover }).findings.map(({ message }) => message.replace(/\(.*?\)/g, "there")),
    );

  test("are given and asked for", () => {
    expect(messagesOn("@wA>", ["a"])).toEqual([]);
    expect(messagesOn("@ag>", ["a"])).toEqual([]);
    expect(messagesOn("w@.>", ["a"])).toEqual(Array(3).fill("The level can be won without a, which is required."));
  });

  test("are not said to be nowhere", () => {
    const blame =
      "The exit at there cannot be reached: the door at there wants a, which is never held on arriving there.";
    expect(messagesOn("@Aw>").filter((message) => message.includes("exit"))).toEqual(Array(3).fill(blame));
  });
});

test("a wall that a rule can hop is not blamed", () => {
  expect(check({ map: ["@#.##>"], rules: [hop] }).findings[0].message).toContain("the first of the fewest at (3,0)");
});

// The rubble that is walled off only makes it a large patch.
const rubble = { map: [`@%%%%<>#${"%".repeat(60)}`], legend: { "<": { enter: "left" } }, inventory: { bomb: 4 } };

test.each(orientationsOf(rubble))("a repair lies behind a patch of rubble, $name", ({ level }) => {
  for (const options of [{ kinds: ["two-way"] }, {}]) expect(repair(level, options).edits).toHaveLength(1);
});

test.each(orientationsOf(JSON.parse(fixture("faults/long-trap.json"))))(
  "a long trap is shortened, $name",
  ({ level }) => {
    expect(check(level, { prover: "reduced", verdictOnly: true }).softlock.moves).toBeLessThanOrEqual(200);
  },
);
