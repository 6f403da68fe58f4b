// Each prover against exhaustive search on small levels, and the two against each other on large ones.
import { describe, expect, test } from "vitest";
import { check, reachableCells, replay, solve } from "../../src/index.js";
import { RULES } from "../../src/rules/index.js";
import { expectCost, expectRoute, expectVerdict, forSeeds, Tally } from "../support/agree.js";
import { corridor, gauntlet, largeDungeon, smallDungeon } from "../support/dungeons.js";
import { NaiveGame } from "../support/naive.js";
import { mixedQuery, soundLevel } from "../support/random.js";
import { withThresholds } from "../support/thresholds.js";
import { judgeFully, placeOf, reachOf, winsAvoiding, winsWithout } from "../support/truth.js";

const MOST_STATES = 3000;
const PROVERS = ["direct", "reduced", undefined];
const ITEMS = ["key", "a", "b", "c", "s", "p"];

const placesOf = ({ findings }, test) => findings.filter(test).map(({ at }) => placeOf(at));

function placesIn(document, marks) {
  const { x: left = 0, y: top = 0 } = document.origin ?? {};
  const width = document.map[0].length;
  return [...marks.keys()].flatMap((cell) =>
    marks[cell] ? `${left + (cell % width)},${top + Math.floor(cell / width)}` : [],
  );
}

/** A place, and the rest of its group. */
function groupAt(game, place) {
  const { group } = game.tiles.get(place);
  return group === undefined
    ? [place]
    : [...game.tiles].flatMap(([other, tile]) => (tile.group === group ? other : []));
}

function expectTraps(result, prover, { traps }, waived) {
  const open = [...traps.keys()].filter((place) => !waived.includes(place));
  const shown = placesOf(result, ({ code }) => code === "softlock");
  expect([...traps.keys()]).toEqual(expect.arrayContaining(shown));
  expect(placesOf(result, ({ code, waived: is }) => code === "softlock" && !is).length).toBe(Math.min(1, open.length));
  if (open.length === 0) expect(shown.sort()).toEqual([...traps.keys()].sort());
  if (result.fatalCells !== undefined) expect(result.fatalCells.map(placeOf).sort()).toEqual([...traps.keys()].sort());
  if (!result.isShortestTrap) return;
  expect(prover).not.toBe("reduced");
  expect(result.softlock.moves).toBe(
    Math.min(...(open.length > 0 ? open : [...traps.keys()]).map((at) => traps.get(at))),
  );
}

function expectWarnings(document, query, game, result, reach) {
  for (const place of placesOf(result, ({ code, at }) => code.startsWith("unreachable") && at))
    expect(reach.has(place), `${place} is reached`).toBe(false);
  const skipped = placesOf(result, ({ code }) => code.startsWith("skippable"));
  for (const place of skipped)
    expect(winsAvoiding(document, query, groupAt(game, place), MOST_STATES), place).toBe(true);
  for (const [place, { gives, group }] of game.tiles) {
    if (group !== undefined || typeof gives !== "string" || query.passive) continue;
    const isMissed = placesOf(result, ({ code }) => code === "unreachable-pickup").includes(place);
    expect(isMissed, `the pickup at ${place}`).toBe(!reach.has(place));
  }
}

function agreeWithExhaustiveSearch(random, plain, query, tally, note) {
  note(plain, query);
  const game = new NaiveGame(plain, query);
  const truth = judgeFully(game, MOST_STATES);
  const reach = reachOf(game, MOST_STATES * 2);
  const named = random.some([...truth.traps.keys()], random.pick([0, 0.6, 1]));
  const waived = named.flatMap((place) => groupAt(game, place));
  const held = ITEMS.filter((item) => JSON.stringify(plain).includes(`"${item}"`));
  const required = Object.keys(query).length === 0 && typeof plain.inventory !== "string" ? random.some(held, 0.6) : [];
  const waive = named.map((place) => ({ code: "softlock", at: game.tiles.get(random.pick(groupAt(game, place))).at }));
  const document = { ...plain, expect: { waive, required } };
  note(document, query);
  const isWinnable = truth.status !== "unsolvable";
  const spared = required.filter((item) => isWinnable && winsWithout(plain, item, MOST_STATES));
  const results = PROVERS.map((prover) => {
    const result = check(document, { ...query, prover });
    expectVerdict(document, game, result, truth);
    expectTraps(result, prover, truth, waived);
    expect(result.undone).toEqual([]);
    expect(result.provedBy).toEqual(prover === undefined ? expect.arrayContaining([expect.any(String)]) : [prover]);
    const misses = result.findings.filter(({ code }) => code === "required-item").map(({ message }) => message);
    expect(misses).toEqual(spared.map((item) => expect.stringContaining(`without ${item},`)));
    expect(result.passed).toBe(
      isWinnable && spared.length === 0 && [...truth.traps.keys()].every((at) => waived.includes(at)),
    );
    expect(result.findings.filter(({ code }) => ["provers-disagree", "unused-waiver"].includes(code))).toEqual([]);
    if (isWinnable) expect(expectRoute(document, game, result.solution).won).toBe(true);
    if (isWinnable) expectCost(result.solution.cost, game.solve());
    expectWarnings(plain, query, game, result, reach);
    expect(placesIn(plain, reachableCells(plain, { ...query, prover })).sort()).toEqual([...reach].sort());
    return result;
  });
  const warningsOf = ({ findings }) =>
    findings
      .filter(({ severity }) => severity === "warning")
      .map(({ message }) => message)
      .sort();
  expect(warningsOf(results[1])).toEqual(warningsOf(results[0]));
  expect(check(document, { ...query, verdictOnly: true })).toMatchObject({
    status: truth.status,
    passed: results[0].passed,
  });
  tally.count(
    truth.status,
    named.length > 0 && "waived",
    results[0].isShortestTrap && "shortest",
    spared.length > 0 && "spared",
  );
}

const SEEN = ["ok", "softlock", "unsolvable", "waived", "shortest", "spared"];

describe("each prover says what exhaustive search says", () => {
  test("of corridors and rooms", () => {
    const tally = new Tally();
    forSeeds(3200, (random, note) => {
      const document = smallDungeon(random);
      const query = random.chance(0.15) ? mixedQuery(random, document) : {};
      agreeWithExhaustiveSearch(random, document, query, tally, note);
    });
    tally.expectSeen(SEEN, 70);
  });

  test("of any mixture of rules and query fields", () => {
    const tally = new Tally();
    forSeeds(1500, (random, note) => {
      const { document } = soundLevel(random, { rules: random.some(RULES.list, random.pick([0.15, 0.4])), size: 5 });
      const query = random.chance(0.4) || !new NaiveGame(document).hasGoal ? mixedQuery(random, document) : {};
      agreeWithExhaustiveSearch(random, document, query, tally, note);
    });
    tally.expectSeen(SEEN, 20);
  });
});

// A verdict alone is so quick that far more levels can be tried.
describe("the reduced prover alone gives the verdict of exhaustive search", () => {
  function agreeOnVerdicts(seeds, make) {
    const tally = new Tally();
    forSeeds(seeds, (random, note) => {
      const { document, query = {} } = make(random);
      const thresholds = random.chance(0.5) ? { "least locks": 1, "patch cells": random.pick([0, 48]) } : {};
      note(document, query, thresholds);
      const game = new NaiveGame(document, query);
      if (!game.hasGoal) return;
      const truth = judgeFully(game, MOST_STATES);
      const judge = (level) =>
        withThresholds(thresholds, () => check(level, { ...query, prover: "reduced", verdictOnly: true }));
      expectVerdict(document, game, judge(document), truth);
      // All traps but one are waived, and must not hide it.
      const others = random.shuffled([...truth.traps.keys()]).slice(1);
      const waive = others.map((place) => ({ code: "softlock", at: game.tiles.get(place).at }));
      if (waive.length > 0) expect(judge({ ...document, expect: { waive } }).passed).toBe(false);
      tally.count(truth.status);
    });
    tally.expectSeen(["ok", "softlock", "unsolvable"], 50);
  }

  test("for a walker who has skipped a key", () => agreeOnVerdicts(1500, gauntlet));

  test("in corridors of a few kinds of tile", () =>
    agreeOnVerdicts(8000, (random) => ({ document: corridor(random) })));
});

test("the provers agree on levels far past exhaustive search", () => {
  const tally = new Tally();
  const limits = { states: 12_000 };
  forSeeds(300, (random, note) => {
    const plain = largeDungeon(random);
    const document = { ...plain, expect: { required: random.some(ITEMS, 0.2) } };
    note(document);
    const [direct, reduced] = ["direct", "reduced"].map((prover) =>
      check(document, { prover, limits, verdictOnly: true }),
    );
    if (direct.status === "limit" || reduced.status === "limit") return;
    tally.count(direct.status, plain.cells.filter(({ gives, spends }) => gives ?? spends).length >= 24 && "crowded");
    expect(reduced.status).toBe(direct.status);
    if (![direct, reduced].some(({ undone }) => undone.includes("expectations")))
      expect(reduced.passed).toBe(direct.passed);
    const solved = solve(plain, { limits });
    if (solved.status !== "limit") expect(solved.status === "unsolvable").toBe(direct.status === "unsolvable");
    const reaches = ["direct", "reduced"].map((prover) => reachableCells(plain, { prover, limits }));
    if (!reaches.includes(undefined)) expect(placesIn(plain, reaches[1])).toEqual(placesIn(plain, reaches[0]));
    if (direct.status !== "softlock") return;
    if (direct.isShortestTrap) expect(direct.softlock.moves).toBeLessThanOrEqual(reduced.softlock.moves);
    // Each prover judges the last two states of the other's trap.
    for (const [{ softlock }, prover] of [
      [direct, "reduced"],
      [reduced, "direct"],
    ]) {
      const statusAfter = (actions) => {
        const state = actions.length === 0 ? undefined : replay(plain, actions).state;
        return check(plain, { state, prover, limits, verdictOnly: true }).status;
      };
      expect(["unsolvable", "limit"]).toContain(statusAfter(softlock.actions));
      expect(["softlock", "limit"]).toContain(statusAfter(softlock.actions.slice(0, -1)));
    }
    if (direct.fatalCells === undefined) return;
    const waive = random.shuffled(direct.fatalCells).map((at) => ({ code: "softlock", at }));
    const isLone = plain.cells.every(({ group }) => group === undefined);
    for (const kept of isLone ? [waive, waive.slice(1)] : [waive]) {
      const result = check({ ...plain, expect: { waive: kept } }, { prover: "reduced", limits, verdictOnly: true });
      if (result.limit === undefined) expect(result.passed).toBe(kept === waive);
    }
  });
  tally.expectSeen(["ok", "softlock", "unsolvable", "crowded"], 9);
});
