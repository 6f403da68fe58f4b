import { expect, test } from "vitest";
import * as whole from "../../src/index.js";
import { createLevel, solve } from "../../src/light/index.js";
import { RULES } from "../../src/rules/index.js";
import { expectCost, expectRoute, forSeeds, Tally } from "../support/agree.js";
import { NaiveGame } from "../support/naive.js";
import { mixedQuery, soundLevel } from "../support/random.js";

test("it agrees with the naive solver under every rule", () => {
  const tally = new Tally();
  forSeeds(600, (random, note) => {
    const { document } = soundLevel(random, { rules: random.some(RULES.list, random.pick([0.1, 0.3])), size: 5 });
    const query = mixedQuery(random, document);
    note(document, query);
    const game = new NaiveGame(document, query);
    const cost = game.solve(3000);
    const result = solve(document, query);
    tally.count(result.status);
    expect(result.status).toBe(cost === null ? "unsolvable" : "solved");
    if (cost === null) return;
    expectCost(result.cost, cost);
    expect(expectRoute(document, game, result).won).toBe(true);
  });
  tally.expectSeen(["solved", "unsolvable"], 50);
});

test.each([{ nearest: true }, { avoid: [{ x: 1, y: 0 }], to: { x: 2, y: 0 } }, { pathForm: "turns", breaks: 1 }])(
  "with %j the result is that of the whole engine",
  (query) => {
    const level = { map: ["@..#>", "...##"] };
    const [{ stats, ...ours }, theirs] = [solve(level, query), whole.solve(level, query)];
    expect([stats.kernel, { ...ours, stats: theirs.stats }]).toEqual(["general", theirs]);
  },
);

test("its levels can be edited, and serve the whole engine too", () => {
  const level = createLevel({ map: ["a@.A>"] });
  expect(level.prepare()).toBe(true);
  level.setTile({ x: 3, y: 0 }, {});
  expect([solve(level).cost, whole.solve(level).cost, whole.check(level).status]).toEqual([3, 3, "ok"]);
});
