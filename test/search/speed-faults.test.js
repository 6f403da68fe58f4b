// Cases on which a shortcut once gave another result than the long way.
import { expect, test } from "vitest";
import { check, createLevel, defineRule, solve } from "../../src/index.js";

test("a rule may freeze its slots", () => {
  const hop = defineRule({
    name: "hop",
    setup(board) {
      const hops = Object.freeze(board.counter("hops", { most: 1, initial: 1 }));
      const leap = (move) => {
        if (move.get(hops) === 0 || !move.jump(board.beside(move.cell, 2, 0))) return false;
        move.set(hops, 0);
        return true;
      };
      return { actions: { leap } };
    },
  });
  expect(solve({ map: ["@.#>"], rules: [hop] }).actions).toEqual(["right", "leap"]);
  expect(solve({ map: ["@#.#>"], rules: [hop] }).status).toBe("unsolvable");
});

test("a straight route on a prepared level names its kernel", () => {
  const level = createLevel({ map: ["....", ".#..", "...."], moves: 8 });
  level.prepare();
  const { cost, stats } = solve(level, { from: { x: 0, y: 0 }, to: { x: 3, y: 0 } });
  expect([cost, stats.kernel]).toEqual([3, "straight"]);
});

test.each([
  [70_000, 2, 66_000, 0],
  [3, 40_000, 0, 33_000],
  [65_536, 2, 65_533, 0],
  [3, 32_768, 0, 32_766],
])("a repeated trip on a map of %i×%i keeps its coordinates", (width, height, x, y) => {
  const cells = [y, Math.max(0, y - 1)].map((row) => ({ x: x + 1, y: row, wall: true }));
  const level = createLevel({ map: new Uint8Array(width * height), width, legend: { 0: {} }, cells, moves: 8 });
  const trip = { from: { x, y }, to: { x: x + 2, y } };
  const path = [trip.from, { x, y: y + 1 }, { x: x + 1, y: y + 1 }, { x: x + 2, y: y + 1 }, trip.to];
  expect(solve(level, trip).path).toEqual(path);
  expect(solve(level, trip).path).toEqual(path);
});

test("a later trip refuses a typed path that cannot hold its coordinates", () => {
  const x = 2 ** 32;
  const level = createLevel({ map: [".#.", "..."], moves: 8, origin: { x, y: 0 } });
  const trip = { from: { x, y: 0 }, to: { x: x + 2, y: 0 } };
  expect(solve(level, trip).cost).toBe(4);
  expect(() => solve(level, { ...trip, pathForm: "typed" })).toThrow("A typed path cannot hold coordinates past 2³⁰");
});

test("a straight trip costs the same to the last bit, whatever was asked before", () => {
  const document = { width: 20, height: 20, map: (x, y) => (x === 1 && y === 19 ? "#" : "."), moves: 8 };
  const used = createLevel(document);
  solve(used, { from: { x: 0, y: 19 }, to: { x: 2, y: 19 } });
  const prepared = createLevel(document);
  prepared.prepare();
  for (let y = 1; y <= 16; y++) {
    const trip = { from: { x: 0, y: 0 }, to: { x: 16, y } };
    for (const level of [document, used, prepared]) expect(solve(level, trip).cost).toBe(16 - y + y * Math.SQRT2);
  }
});

test("the reduced prover takes a long chain of locks and ledges in a few states for each", () => {
  const level = { map: [`@${"$/+".repeat(400)}>`], legend: { "/": { enter: "right" } } };
  expect(check(level, { prover: "reduced", verdictOnly: true, limits: { states: 20_000 } }).status).toBe("ok");
});
