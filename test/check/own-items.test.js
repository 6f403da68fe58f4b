// A rule of one's own that does what a tile could do must get the same verdicts, and no blame that the tile would not get.
import { expect, test } from "vitest";
import { check, reachableCells } from "../../src/index.js";
import { forSeeds, Tally } from "../support/agree.js";
import { hop, wells } from "../support/own-rules.js";
import { scatter, sprinkle } from "../support/random.js";

const BLAME = ["required-item", "door-without-key", "key-without-door", "unreachable-pickup"];

function strip(random, things, density) {
  const grid = scatter(random, random.int(7, 9), random.int(1, 2), density);
  grid[0][0] = "@";
  grid[0][grid[0].length - 1] = ">";
  return sprinkle(random, grid, random.times(1, 4, () => random.pick([...things])).join(""));
}

test("wells and gates of a rule count as those of tiles do", () => {
  const tally = new Tally();
  forSeeds(400, (random, note) => {
    const base = { map: strip(random, "wgaAA/", 0.05), expect: { required: ["a"] } };
    const ledge = { "/": { enter: "right" } };
    note(base);
    const byTiles = check({ ...base, legend: { ...ledge, w: { sets: { a: 1 } }, g: { needs: "a" } } });
    const blamed = byTiles.findings.map(({ code }) => code);
    const isNowhere = ({ findings }) => findings.some(({ message }) => /nothing gives|is nowhere/.test(message));
    for (const prover of ["direct", "reduced"]) {
      const legend = { ...ledge, w: { meta: "well" }, g: { meta: "gate" } };
      const byRule = check({ ...base, legend, rules: [wells] }, { prover });
      expect([byRule.status, byRule.passed]).toEqual([byTiles.status, byTiles.passed]);
      for (const { code } of byRule.findings) if (BLAME.includes(code)) expect(blamed).toContain(code);
      if (isNowhere(byRule)) expect(isNowhere(byTiles)).toBe(true);
    }
    tally.count(byTiles.status, byTiles.passed && "passed");
  });
  tally.expectSeen(["ok", "unsolvable", "passed"]);
});

test("the wall that is blamed lies past every cell that a hopping walker reaches", () => {
  const tally = new Tally();
  forSeeds(400, (random, note) => {
    const map = strip(random, ".", 0.5).slice(0, 1);
    note(map);
    const level = { map, rules: [hop] };
    const blamed = /fewest at \((\d+),/.exec(check(level).findings[0]?.message)?.[1];
    if (blamed === undefined) return;
    expect(Number(blamed)).toBeGreaterThan(reachableCells(level).lastIndexOf(1));
    tally.count("blamed");
  });
  tally.expectSeen(["blamed"]);
});
