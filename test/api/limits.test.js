import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { createLevel, createSearch, solve, solveAsync } from "../../src/index.js";
import { generalKernel } from "../../src/search/routes/general/kernel.js";
import { expectCost, expectResult, expectWinningRoute, forSeeds, solveWith } from "../support/agree.js";
import { fixture, fromRoot, IS_QUICK, refusal } from "../support/environment.js";
import { NaiveGame } from "../support/naive.js";
import { maze, mixedLevel, mixedQuery, Random, sprinkle } from "../support/random.js";

const outOfReach = () => createLevel({ map: fixture("keys/no-doors-1.txt"), breaks: 9 });
const mazeOf = (side, symbols) => sprinkle(new Random(2), maze(new Random(1), side, side, 20), symbols);

test("a limit gives a sound bound and a winning best route, never a verdict that is wrong", () => {
  let limits = 0;
  forSeeds(1500, (random, note) => {
    const document = mixedLevel(random);
    const query = { ...mixedQuery(random, document), limits: { states: random.pick([0, 1, 2, 5, 20, 60]) } };
    note(document, query);
    const cost = new NaiveGame(document, query).solve(20_000);
    for (const result of [solve(document, query), solveWith([generalKernel], document, query)]) {
      if (result.status !== "limit") expectResult(document, query, result, cost);
      else {
        limits++;
        expect(result.lowerBound).toBeLessThanOrEqual((cost ?? Infinity) * (1 + 1e-9));
        if (result.best) expectWinningRoute(document, query, result.best);
      }
    }
  });
  if (!IS_QUICK) expect(limits).toBeGreaterThan(300);
});

test("slices give the same cost as one run", () => {
  forSeeds(500, (random, note) => {
    const document = mixedLevel(random);
    const query = mixedQuery(random, document);
    note(document, query);
    const search = createSearch(document, query);
    let result;
    while (result === undefined) result = search.step({ states: random.int(1, 4) });
    expectResult(document, query, result, new NaiveGame(document, query).solve(20_000));
    expect(search.step()).toBe(result);
  });
});

describe.each([
  ["breaks", { map: mazeOf(301, "@>"), breaks: 1 }],
  ["checkpoints", { map: mazeOf(301, "@123") }],
  ["keys", { map: mazeOf(301, "@abcAB") }],
  ["tolls", { map: mazeOf(301, "@>$$$+++="), legend: { "=": { toll: "key" } } }],
])("on a maze with %s", (_, document) => {
  test("the state limit repeats exactly", () => {
    const run = () => {
      const { status, lowerBound, stats } = solve(document, { limits: { states: 2 } });
      return [status, lowerBound, stats.states];
    };
    expect(run()[0]).toBe("limit");
    expect(run()).toEqual(run());
  });

  test("a memory limit gives that limit or the right cost", () => {
    const limits = [0, 0.01, 0.3, 1, 64].map((memoryMb) => {
      const result = solve(document, { limits: { memoryMb } });
      if (result.status !== "limit") expect(result.cost).toBe(solve(document).cost);
      return result.limit;
    });
    expect(new Set(limits)).toEqual(new Set(["memory", undefined]));
  });
});

test.skipIf(IS_QUICK).each([
  ["reduced check", 32],
  ["reduced check", 64],
  ["direct check", 64],
  ["solve", 32],
  ["reach", 32],
  ["plain reach", 32],
])("%s under %i MB keeps the process within a quarter of that", (job, megabytes) => {
  const words = [fromRoot("test/fixtures/programs/memory.js"), job, String(megabytes)];
  const { status, grownMb } = JSON.parse(execFileSync(process.execPath, words, { encoding: "utf8" }));
  expect(status).toBe("limit");
  expect(grownMb).toBeLessThan(megabytes * 1.25);
});

test("the time limit ends a search that is out of reach", () => {
  expect(solve(outOfReach(), { limits: { ms: 30 } })).toMatchObject({ status: "limit", limit: "time" });
});

test("solveAsync reports progress and stops when aborted", async () => {
  const abort = new AbortController();
  const seen = [];
  const onProgress = (progress) => seen.push(progress) === 3 && abort.abort();
  const result = await solveAsync(outOfReach(), {}, { signal: abort.signal, onProgress });
  expect(result).toMatchObject({ status: "limit", limit: "stopped" });
  expect(seen.map(({ states }) => states)).toEqual(seen.map(({ states }) => states).sort((a, b) => a - b));
  expect(seen).toHaveLength(3);
  expect((await solveAsync({ map: "a.@..A>" })).cost).toBe(8);
});

test("an edit fails a search that is under way", () => {
  const level = outOfReach();
  const search = createSearch(level);
  search.step({ states: 5 });
  level.setTile({ x: 1, y: 1 }, {});
  expect(refusal(() => search.step())).toMatch(/^level-changed/);
});

test("interleaved searches on several levels, and on the same one, do not disturb each other", () => {
  const documents = [
    { map: mazeOf(301, "@>"), breaks: 2 },
    { map: mazeOf(201, "@1234") },
    { map: mazeOf(151, "@abcAB") },
    { map: mazeOf(61, "@abcdefghijklABC") },
    { map: mazeOf(251, "@>") },
    { map: mazeOf(101, "@>"), moves: 8 },
    { map: mazeOf(61, "@>$$+a"), collect: "all", breaks: 1 },
  ];
  const levels = documents.map((document) => createLevel(document));
  for (const level of levels.slice(-2)) level.prepare();
  const searches = [...levels, ...levels].map((level) => createSearch(level));
  const abandoned = levels.map((level) => createSearch(level));
  for (const search of abandoned) search.step({ states: 20 });
  while (searches.map((search) => search.step({ states: 50 })).includes(undefined)) abandoned.pop()?.stop();
  for (const [index, search] of searches.entries()) {
    const document = documents[index % documents.length];
    expectCost(search.step().cost, solve(document).cost);
    expectWinningRoute(document, {}, search.step());
  }
});

test.skipIf(IS_QUICK)("a million queries on one level leave nothing behind", () => {
  const words = ["--expose-gc", fromRoot("test/fixtures/programs/many-queries.js")];
  const { queries, kernels, grownBytes } = JSON.parse(execFileSync(process.execPath, words, { encoding: "utf8" }));
  expect(queries).toBe(1_000_000);
  expect(kernels.length).toBeGreaterThan(4);
  expect(grownBytes, "two bytes a query").toBeLessThan(2_000_000);
});
