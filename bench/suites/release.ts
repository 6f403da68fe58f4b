/** The work of the other suites, by turns on this build and on the first release. The answers must agree. */
import type { LevelDocument, Query } from "latchpath";
import * as library from "latchpath";
import * as formats from "latchpath/formats";
import { maze, sprinkle, toRows } from "../../src/sample/grids.js";
import { Random } from "../../src/sample/random.js";
import { FILES } from "../files.js";
import { FAMILIES, openPoint } from "../maps.js";
import { agree, figure, geometricMean, median, once, printTable, ratio } from "../measure.js";
import { winnable } from "../ours.js";
import { type PlainMap, plainMaps, withCosts } from "../plain-maps.js";
import { runNode } from "../process.js";
import { type Engine, FIRST_RELEASE, folderOf, loadRelease } from "../release.js";
import { dungeon, lockCases } from "./checking.js";
import { keyFiles, MIXTURES } from "./items.js";

/** Prepares one case for an engine, and returns the work that is timed. */
type Case = (engine: Engine, folder: string) => () => unknown;

const SIDE = 1000;
const CORNERS = { from: { x: 0, y: 0 }, to: { x: SIDE - 1, y: SIDE - 1 } };
const LEAST_ROUNDS = 7;
const BUDGET_MS = 1000;

const costOf = (result: library.SolveResult): string =>
  result.status === "solved" ? result.cost.toFixed(5) : result.status;

function solving(document: LevelDocument, query?: Query): Case {
  return (engine) => () => costOf(engine.solve(engine.createLevel(document), query));
}

function checking(maps: readonly LevelDocument["map"][]): Case[] {
  return [false, true].map(
    (verdictOnly) => (engine) => () => maps.map((map) => engine.check({ map }, { verdictOnly }).status).join(),
  );
}

function querying({ rows, queries }: PlainMap, moves: 4 | 8, isPrepared: boolean): Case {
  const legend = Object.fromEntries([..."235"].map((digit) => [digit, { cost: Number(digit) }]));
  return (engine) => {
    const level = engine.createLevel({ map: rows, moves, legend });
    if (!isPrepared)
      return () =>
        queries
          .slice(0, 3)
          .map((ends) => solving({ map: rows, moves }, ends)(engine, "")())
          .join();
    level.prepare();
    return () =>
      queries
        .slice(0, 40)
        .map((ends) => costOf(engine.solve(level, ends)))
        .join();
  };
}

function casesOf(seed: number): Record<string, () => Case[]> {
  const random = new Random(seed);
  const large = (): string[][] => Object.values(FAMILIES).map((make) => toRows(make(random, SIDE)));
  const sprinkled = (symbols: string): Case[] =>
    ["scatter 20%", "rooms", "maze, width 1"].map((family) =>
      solving(winnable(1, () => ({ map: sprinkle(random, FAMILIES[family](random, SIDE), symbols) }))[0]),
    );
  const withBreaks = (endsOn: (map: string[]) => Query): Case[] =>
    large().flatMap((map) => [1, 10].map((breaks) => solving({ map, breaks }, endsOn(map))));
  return {
    corners: () => withBreaks(() => CORNERS),
    points: () => withBreaks((map) => ({ from: openPoint(random, map), to: openPoint(random, map) })),
    "narrow-mazes": () => {
      const map = toRows(FAMILIES["maze, width 1"](random, SIDE));
      const between = random.times(3, 3, () => ({ from: openPoint(random, map), to: openPoint(random, map) }));
      return [CORNERS, ...between].flatMap((ends) => [1, 10].map((breaks) => solving({ map, breaks }, ends)));
    },
    "six-keys": () =>
      [0, 10, 50, 150, 400].flatMap((loops) =>
        winnable(2, () => ({ map: sprinkle(random, maze(random, 49, 49, loops), "@abcdefABCDEF") })).map((level) =>
          solving(level),
        ),
      ),
    checkpoints: () => sprinkled("@123456"),
    judge: () =>
      large()
        .slice(0, 3)
        .map((map) => {
          const input = `${SIDE} ${SIDE}\n${map.join("\n").replaceAll(".", "0").replaceAll("#", "1")}\n`;
          return (_, folder) => () => runNode([`${folder}/dist/cli/main.cjs`, "judge", "boj-2206"], input).stdout;
        }),
    "many-keys": () =>
      keyFiles("")
        .filter(([name]) => name.includes("-"))
        .map(([, map]) => solving({ map })),
    "few-loops": () => keyFiles("few-loops").map(([, map]) => solving({ map })),
    "large-keys": () => sprinkled("@abcdefABCDEF"),
    mixtures: () => MIXTURES.flatMap(({ make }) => [1, 4].map((index) => solving(make(random, index)))),
    "four-way": () => plainMaps(seed).map((map) => querying(map, 4, true)),
    "eight-way": () => plainMaps(seed).map((map) => querying(map, 8, true)),
    weighted: () =>
      plainMaps(seed)
        .slice(0, 3)
        .map((map) => querying(withCosts(random, map), 8, true)),
    "first-query": () => plainMaps(seed).flatMap((map) => [querying(map, 4, false), querying(map, 8, false)]),
    locks: () => checking(lockCases().map(({ map }) => map)),
    dungeons: () => checking(random.times(30, 30, () => dungeon(random))),
    reading: () =>
      ["grid", "JSON rows"].map((kind) => {
        const text = FILES[kind].write(toRows(FAMILIES.rooms(random, SIDE)));
        return (engine) => () => engine.createLevel(engine.parseLevel(text, { fileName: FILES[kind].name })).width;
      }),
  };
}

export async function release(seed: number, only?: string): Promise<void> {
  const old = await loadRelease(FIRST_RELEASE);
  const row = printTable("Beside the first release, in geometric mean", [
    "suite",
    "release ms",
    "now ms",
    "speed-up",
    "least",
  ]);
  for (const [name, make] of Object.entries(casesOf(seed))) {
    if (only !== undefined && !only.split(",").includes(name)) continue;
    const pairs = make().map((prepare) => {
      const works = [prepare(old, folderOf(FIRST_RELEASE)), prepare({ ...library, ...formats }, ".")];
      agree(name, works[1](), works[0]());
      const times: number[][] = [[], []];
      for (const began = performance.now(); times[0].length < LEAST_ROUNDS || performance.now() - began < BUDGET_MS; ) {
        for (const side of times[0].length % 2 === 0 ? [0, 1] : [1, 0]) times[side].push(once(works[side]).ms);
      }
      return { before: median(times[0]), now: median(times[1]) };
    });
    const before = geometricMean(pairs.map((pair) => pair.before));
    const now = geometricMean(pairs.map((pair) => pair.now));
    row(
      name,
      figure(before),
      figure(now),
      ratio(before / now),
      ratio(Math.min(...pairs.map((pair) => pair.before / pair.now))),
    );
  }
}
