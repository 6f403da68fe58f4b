/** Many keys, and keys with breaks. */
import { readdirSync, readFileSync } from "node:fs";
import { createLevel, type LevelDocument, type Route, replay, solve } from "latchpath";
import { lockUp, maze, scatter, sprinkle } from "../../src/sample/grids.js";
import { Random } from "../../src/sample/random.js";
import { searchWithKeys } from "../baselines/breadth-first.js";
import { searchKeyGraph } from "../baselines/key-graph.js";
import { FAMILIES } from "../maps.js";
import { agree, Comparison, figure, once, printTable, time } from "../measure.js";
import { leastCost, winnable } from "../ours.js";

/** The baseline takes about 5 ms for this many. */
const EASY_STATES = 60_000;
const KEYS = "test/fixtures/keys";

/** Past z, Greek letters are keys and Cyrillic ones their doors. */
function keyMaze(random: Random, side: number, loops: number, keys: number): LevelDocument & { map: string[] } {
  const pairs = Array.from({ length: keys }, (_, index) => {
    const [key, door] = index < 26 ? [97, 65] : [0x3b1 - 26, 0x410 - 26];
    return [String.fromCharCode(key + index), String.fromCharCode(door + index)] as const;
  });
  const tiles = pairs.slice(26).flatMap(([key, door]) => [
    [key, { gives: key }],
    [door, { needs: key }],
  ]);
  return { map: lockUp(random, maze(random, side, side, loops), pairs), legend: Object.fromEntries(tiles) };
}

export function keyFiles(prefix: string): [string, string[]][] {
  const names = readdirSync(KEYS).filter((name) => name.startsWith(prefix));
  return names.map((name) => [name.replace(".txt", ""), readFileSync(`${KEYS}/${name}`, "utf8").trim().split("\n")]);
}

const baseline = (map: string[]): number => searchKeyGraph(map);
const ours = (map: string[]): number => leastCost({ map });

export function manyKeys(seed: number): void {
  const few = new Comparison("26 keys, 81×81, few loops");
  for (const [name, map] of keyFiles("few-loops")) few.add(name, [map], baseline, ours);
  const random = new Random(seed);
  const easy: string[][] = [];
  while (easy.length < 4) {
    const { map } = keyMaze(random, 81, random.int(0, 2), 26);
    if (searchKeyGraph(map, EASY_STATES) > 0) easy.push(map);
  }
  few.add("easy generated mazes", easy, baseline, ours);
  few.close("3×");

  const many = new Comparison("26 keys, 81×81, many loops");
  for (const [name, map] of keyFiles("many-loops")) many.add(name, [map], baseline, ours);
  many.close("20×, and under 1 s each");

  const row = printTable("26 keys, 81×81, no doors", ["case", "baseline ms", "Latchpath ms"]);
  const published = readFileSync(`${KEYS}/answers.tsv`, "utf8");
  for (const [name, map] of keyFiles("no-doors")) {
    const theirs = once(() => searchKeyGraph(map, 5_000_000));
    const mine = time(() => ours(map));
    agree(name, published.includes(`${name}.txt\t${mine.answer}\n`), true);
    row(name, `${theirs.answer < 0 ? "stopped after " : ""}${figure(theirs.ms)}`, figure(mine.ms));
  }
}

export function largeKeys(seed: number): void {
  const table = new Comparison("6 keys and doors, 1000×1000");
  const random = new Random(seed);
  for (const family of ["scatter 20%", "rooms", "maze, width 1", "maze, width 8"]) {
    const levels = winnable(1, () => ({ map: sprinkle(random, FAMILIES[family](random, 1000), "@abcdefABCDEF") }));
    table.add(family, levels, ({ map }) => searchWithKeys(map), leastCost);
  }
  table.close("10×");
}

function banded(random: Random, symbols: string): string[] {
  const grid = scatter(random, 301, 301, 0.15);
  for (const row of grid) row.fill("~", 140, 160);
  for (const y of [0, 1, 299, 300]) grid[y].fill(".", 0, 140).fill(".", 160);
  grid[0][0] = "@";
  grid[300][300] = ">";
  return sprinkle(random, grid, symbols);
}

export const MIXTURES: { name: string; target?: string; make(random: Random, index: number): LevelDocument }[] = [
  {
    name: "161×161, 40 keys, 2 to 12 loops",
    target: "2 s, 512 MB",
    make: (random, index) => keyMaze(random, 161, 2 + index * 2, 40),
  },
  {
    name: "49×49, 6 keys, 1 break",
    target: "0.5 s",
    make: (random, index) => ({ ...keyMaze(random, 49, index ** 2 * 4, 6), breaks: 1 }),
  },
  {
    name: "21×21, 4 keys, 2 breaks",
    target: "2 s",
    make: (random, index) => ({ ...keyMaze(random, 21, index * 3, 4), breaks: 2 }),
  },
  {
    name: "301×301, a lake of 6,000 cells",
    make: (random) => ({ map: banded(random, "fff"), legend: { "~": { needs: "f" } } }),
  },
  {
    name: "301×301, lava of 6,000 cells",
    make: (random) => ({
      map: banded(random, "hhh"),
      legend: { "~": { toll: "hp" }, h: { gives: { hp: 12 } } },
      inventory: { hp: 10 },
    }),
  },
  {
    name: "301×301 maze, every wall takes one of 3 bombs",
    make: (random) => ({
      map: sprinkle(random, maze(random, 301, 301, 0), "@>"),
      legend: { "#": { spends: "bomb" } },
      inventory: { bomb: 3 },
    }),
  },
];

export function mixtures(seed: number): void {
  const row = printTable("Mixed rules, slowest of 6 levels each", ["levels", "ms", "MB", "target"]);
  const random = new Random(seed);
  const add = (name: string, target: string, make: (index: number) => LevelDocument): void => {
    const runs = random.times(6, 6, make).map((document) => {
      const run = time(() => solve(createLevel(document)));
      agree(name, run.answer.status !== "limit", true);
      if (run.answer.status === "solved") checkRoute(name, document, run.answer);
      return run;
    });
    const bytes = Math.max(...runs.map(({ answer }) => answer.stats.bytes));
    row(name, figure(Math.max(...runs.map(({ ms }) => ms))), figure(bytes / 2 ** 20), target);
  };
  for (const { name, target = "", make } of MIXTURES) add(name, target, (index) => make(random, index));

  const limited = printTable("161×161, 26 keys, 6 breaks, limited to 1 s", ["loops", "ms", "lower bound", "best"]);
  for (const loops of [0, 10, 100]) {
    const document = { ...keyMaze(random, 161, loops, 26), breaks: 6 };
    const { ms, answer } = once(() => solve(createLevel(document), { limits: { ms: 1000 } }));
    if (answer.status !== "limit" || answer.best === undefined) throw new Error("Expected a limit with a route.");
    checkRoute("the best route", document, answer.best);
    limited(loops, figure(ms), answer.lowerBound, answer.best.cost);
  }
}

function checkRoute(name: string, document: LevelDocument, { path, cost }: Route): void {
  const replayed = replay(document, path);
  agree(name, cost, replayed.legal && replayed.won && replayed.cost);
}
