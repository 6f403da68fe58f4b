// Where steps cost nothing, or too little to show in a sum, many goals tie. A route must still end at the first that it meets.
import { test } from "vitest";
import { solve } from "../../src/index.js";
import { solve as solveLightly } from "../../src/light/index.js";
import { solve as solvePlainly } from "../../src/plain/index.js";
import { expectResult, forSeeds, Tally } from "../support/agree.js";
import { NaiveGame } from "../support/naive.js";
import { groundLevel, pointsOf } from "../support/running-game.js";

test.each([
  ["latchpath", solve, [0, 1e-30]],
  ["latchpath/light", solveLightly, [0, 1e-30]],
  ["latchpath/plain", solvePlainly, [1e-30]],
])("a route of %s to one of several goals ends at its first win", (_, solveIt, prices) => {
  const tally = new Tally();
  forSeeds(400, (random, note) => {
    const { document, point } = groundLevel(random, solveIt !== solvePlainly, 4);
    const cheap = random.some(pointsOf(document), 0.6).map((at) => ({ ...at, cost: random.pick(prices) }));
    document.cells.unshift(...cheap);
    // A rule with hooks keeps the engine from seeing at once that the start is a goal.
    if (solveIt !== solvePlainly && random.chance(0.5)) document.cells.push({ ...point(), deadly: true });
    const free = [...new NaiveGame(document, { from: point() }).tiles.values()].filter(
      (tile) => !(tile.wall || tile.block || tile.deadly),
    );
    if (free.length === 0) return;
    const query = { from: random.pick(free).at, to: random.times(2, 5, point), passive: random.chance(0.7) };
    if (random.chance(0.3)) query.via = random.times(1, 2, point);
    note(document, query);
    const result = solveIt(document, query);
    expectResult(document, query, result, new NaiveGame(document, query).solve());
    if (result.status === "solved") tally.count(result.moves === 0 ? "stays" : "moves");
  });
  tally.expectSeen(["stays", "moves"], 10);
});
