// Wrong findings of `check` that a line of the fixtures cannot state.
import { expect, test } from "vitest";
import { check } from "../../src/index.js";
import { orientationsOf } from "../support/orient.js";

// Nothing reads the coins, so the two doors are one region.
const wideDoor = { map: ["@aD>", "..D."], legend: { D: { needs: "a", gives: "coin" } } };

test.each(orientationsOf(wideDoor))("each of two doors with a gift can be skipped, $name", ({ level }) => {
  const { findings } = check(level, { prover: "reduced" });
  expect(findings.filter(({ code }) => code === "skippable-lock")).toHaveLength(2);
});

const conflict = { map: ["1+@$+2", "##>###"], expect: { waive: [{ code: "unreachable-goal" }] } };

test.each(["reduced", "direct"])("a limit does not let a waiver cover another error, to the %s prover", (prover) => {
  expect(check(conflict, { prover }).findings.map(({ code }) => code)).toContain("conflicting-goals");
  for (let states = 0; states < 100; states++)
    expect([states, check(conflict, { prover, limits: { states } }).passed]).toEqual([states, false]);
});

const blameOf = (level) => check(level).findings.find(({ code }) => code === "unreachable-goal").message;

const wideChest = {
  map: ["g@.#g", "##N##", "##>##"],
  legend: { g: { gives: "a", group: "g" }, N: { needs: { a: 2 } } },
};

test.each(orientationsOf(wideChest))("a chest is reached by any of its cells, $name", ({ level }) => {
  expect(blameOf(level)).toContain("wants 2, but only 1 a can be had");
});

const refill = { map: ["@REN>"], legend: { R: { sets: { a: 3 } }, E: { sets: { a: 0 } }, N: { needs: { a: 3 } } } };

test.each(orientationsOf(refill))("a tile that sets a count is not taken to give one, $name", ({ level }) => {
  expect(blameOf(level)).toContain("which is never held on arriving there");
});
