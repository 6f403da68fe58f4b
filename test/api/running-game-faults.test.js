// Queries of a running game that were once answered wrongly.
import { describe, expect, test } from "vitest";
import {
  cellsInReach,
  check,
  createLevel,
  createSearch,
  distanceField,
  hasLineOfSight,
  replay,
  solve,
} from "../../src/index.js";
import * as plain from "../../src/plain/index.js";
import { refusal } from "../support/environment.js";

const at = (x, y) => ({ x, y });
const open = (width, height) => Array(height).fill(".".repeat(width));

describe("a bound never passes the true cost", () => {
  test("among other walkers", () => {
    const query = { from: at(0, 0), to: at(2999, 0), reserved: [] };
    const level = createLevel({ map: open(3000, 30) });
    expect(solve(level, { ...query, maxCost: 2999 }).cost).toBe(2999);
    expect(solve(level, { ...query, limits: { states: 3 } }).lowerBound).toBeLessThanOrEqual(2999);
  });

  test("in a search that jumps, whose slice ends between two goals", () => {
    const level = createLevel({ map: ["......", ".###..", "...#..", "#..#..", "...#.."], moves: 8 });
    const query = { from: at(2, 2), to: [at(4, 2), at(0, 0)], maxCost: 4 };
    for (let states = 1; states < 9; states++) {
      const search = createSearch(level, query);
      expect(search.step({ states }) ?? search.step()).toMatchObject({ status: "solved", cost: 4 });
    }
  });
});

describe("whole costs are exact beside a huge one", () => {
  const level = { map: ["@~.H", "...."], legend: { "~": { cost: 5 }, H: { cost: 1e13 } } };
  const to = at(3, 0);

  test.each([solve, plain.solve])("a straight walk is taken only if it ties", (solver) => {
    expect(solver(level, { to }).cost).toBe(1e13 + 4);
    expect(solver({ ...level, moves: 8, diagonal: 1 }, { to }).cost).toBe(1e13 + 2);
  });

  test("under maxCost, and within a budget", () => {
    expect([3, 4].map((rest) => solve(level, { to, maxCost: 1e13 + rest }).status)).toEqual(["unsolvable", "solved"]);
    expect([3, 4].map((rest) => cellsInReach(level, 1e13 + rest).cells.length)).toEqual([7, 8]);
  });

  test("among other walkers", () => {
    const twoGoals = { map: ["G@.H"], legend: { G: { cost: 1e13 + 5 }, H: { cost: 1e13 } } };
    expect(solve(twoGoals, { to: [at(0, 0), to], reserved: [] }).cost).toBe(1e13 + 1);
  });
});

describe("costs leave the goal as it is", () => {
  const legend = {
    g: { gives: "gem", terrain: "mud" },
    k: { gives: "a", terrain: "mud" },
    t: { target: true, terrain: "mud" },
    b: { block: true },
  };

  test.each([
    ["@.g", 3],
    ["@kA>", 4],
    ["@.bt", 2],
  ])("%s", (map, cost) => {
    expect(solve({ map, legend }, { costs: { mud: 2 } }).cost).toBe(cost);
    expect(solve({ map, legend }, { costs: { mud: false } }).status).toBe("unsolvable");
  });
});

describe("a large walker keeps all its cells clear of what it avoids", () => {
  const level = { map: open(6, 4) };
  const walker = { size: 2, avoid: [at(2, 1)] };
  const query = { ...walker, from: at(0, 0), to: at(4, 0) };

  test("in a route, a field, a line of sight and a replay", () => {
    expect([solve, plain.solve].map((solver) => solver(level, query).cost)).toEqual([8, 8]);
    expect(distanceField(level, { ...walker, to: query.to }).costAt(query.from)).toBe(8);
    expect(hasLineOfSight(level, query.from, query.to, walker)).toBe(false);
    expect(replay(level, ["right"], query).legal).toBe(false);
  });

  test("and pays for the dearest cell, with its extra cost", () => {
    const dear = { map: open(3, 2), cells: [{ x: 2, y: 0, cost: 4 }] };
    const costWith = (cost) => solve(dear, { ...query, to: at(1, 0), avoid: [{ x: 2, y: 1, cost }] }).cost;
    expect([2, 5].map(costWith)).toEqual([4, 6]);
  });
});

describe("bad input", () => {
  const level = { map: ["@..>"] };

  test.each([{ reserved: [3] }, { reserved: [[at(9, 9)]] }, { reserved: [], nearest: true }])(
    "createSearch throws at once on %j",
    (query) => expect(refusal(() => createSearch(level, query))).toMatch(/reserved/),
  );

  test("a search keeps the reserved paths that it was given", () => {
    const reserved = [];
    const search = createSearch(level, { reserved });
    reserved.push([at(1, 0)]);
    expect(search.step().cost).toBe(3);
  });

  test("a field names what it cannot take", () => {
    expect(refusal(() => distanceField(level, { fromAnywhere: true }))).toMatch(/^unsupported.*fromAnywhere/);
    expect(refusal(() => distanceField(level, { sources: [{ cost: 1 }] }))).toMatch(/sources/);
    expect(refusal(() => distanceField(level).flee(1e308))).toMatch(/factor/);
  });

  test.each([solve, plain.solve])("a slip in costs is refused, and a terrain that the level lacks is not", (solver) => {
    const lake = { map: ["@~>"], legend: { "~": { wall: true, terrain: "water" } } };
    expect(refusal(() => solver(lake, { costs: { watre: 2 } }))).toMatch(/^bad-value.*"watre".*"water"/);
    expect(solver(lake, { costs: { water: 2, watre: 9, lava: false } }).cost).toBe(3);
    expect(solver(lake, { costs: { lava: 1 } }).status).toBe("unsolvable");
  });
});

describe.each([
  ["cells", {}],
  ["jumps", { gravity: { jump: 2, reach: 2 } }],
])("a field of %s keeps to its limits", (_, fields) => {
  const level = createLevel({ map: [...open(400, 399), "#".repeat(400)], ...fields });
  const to = at(0, 398);

  test.each([
    [{ memoryMb: 1 }, "memory"],
    [{ ms: 0.001 }, "time"],
    [{ states: 100 }, "states"],
  ])("%j", (limits, name) => {
    expect(refusal(() => distanceField(level, { to, limits }))).toMatch(new RegExp(`^too-large.*limit of ${name}`));
  });

  test("and owns the buffer of its costs", () => {
    const { costs } = distanceField({ map: ["..>", "###"], ...fields });
    expect(costs.buffer.byteLength).toBe(6 * 8);
  });

  test("and is whole within them", () => {
    expect(distanceField(level, { to, limits: { memoryMb: 500 } }).costAt(at(399, 398))).toBe(399);
  });
});

test.each([2, 3, 40])("a walker of size %i meets the same walls across every band of rows", (size) => {
  const map = open(90, 110).map((row, y) =>
    y % 47 === 33 ? `${row.slice(0, y % 80)}#${row.slice((y % 80) + 1)}` : row,
  );
  const { costs } = distanceField(
    { map },
    { size, sources: map.flatMap((row, y) => [...row].map((_, x) => at(x, y))) },
  );
  const fits = (x, y) =>
    y + size <= map.length && map.slice(y, y + size).every((row) => row.slice(x, x + size) === ".".repeat(size));
  expect([...costs].map(Number.isFinite)).toEqual(map.flatMap((row, y) => [...row].map((_, x) => fits(x, y))));
});

test("what a level keeps by its palette follows every edit", () => {
  const level = createLevel({ map: ["@...>", "#.#.#", "#...#"] });
  const steps = [
    [2, { wall: true }, 8],
    [2, {}, 4],
    [2, { cost: 3 }, 6],
    [2, { wall: true }, 8],
    [2, { needs: "a" }, 8],
    [1, { gives: "a" }, 4],
    [1, {}, 8],
    [2, { cost: 3 }, 6],
    [2, { exit: true }, 4],
    [2, { enter: "left" }, 8],
    [2, { wall: false }, 4],
  ];
  for (const [x, tile, cost] of [...steps, ...steps]) {
    level.setTile({ x, y: 0 }, tile);
    expect(solve(level, { to: { x: 4, y: 0 } }).cost).toBe(cost);
  }
  expect(() => level.setTile({ x: 2, y: 0 }, { wall: "false" })).toThrow(/tile.wall must be/);
});

test("blank columns at an open edge fail a check where blanks are the floor", () => {
  const codes = (map) => check({ map }).findings.map(({ code, severity }) => `${severity} ${code}`);
  expect(codes(" @ > \n ### ")).toEqual(["error ambiguous-input"]);
  expect(codes("  #####\n  #@ >#\n  #####")).toEqual(["warning doubtful-input"]);
  expect(codes("  @>")).toEqual(["warning doubtful-input"]);
  expect(codes("  @.>")).toEqual([]);
});
