/** How time and memory grow with the map, and what it takes to refuse a file past a limit. Each run is a whole process. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { LevelDocument } from "latchpath";
import { toRows } from "../../src/sample/grids.js";
import { Random } from "../../src/sample/random.js";
import { searchWithBreaks } from "../baselines/breadth-first.js";
import { FILES, OVERSIZED } from "../files.js";
import { FAMILIES } from "../maps.js";
import { agree, figure, printTable } from "../measure.js";
import { inScratchFolder, MAIN, type Measured, measureNode } from "../process.js";

const SIDES = [1000, 3163];
const HEADER = ["1000×1000 ms", "MB", "3163×3163 ms", "MB"];
const CAP = "--max-old-space-size=512";

function medianRun(words: readonly string[]): Measured {
  return [0, 1, 2].map(() => measureNode(words)).sort((a, b) => a.ms - b.ms)[1];
}

const figuresOf = (runs: readonly Measured[]): string[] =>
  runs.flatMap(({ ms, peakMb }) => [figure(ms), figure(peakMb)]);

/** Walls at 20%, from corner to corner. Each of `things` stands on that share of the floor, and `singles` once. */
function mapOf(seed: number, side: number, things: Record<string, number> = {}, singles = ""): string[] {
  const random = new Random(seed);
  const grid = FAMILIES["scatter 20%"](random, side);
  const place = (symbol: string): void => {
    const x = random.int(5, side - 6);
    const y = random.int(5, side - 6);
    if (singles.includes(symbol)) for (const row of grid.slice(y - 2, y + 3)) row.fill(".", x - 2, x + 3);
    grid[y][x] = symbol;
  };
  for (const [symbol, share] of Object.entries(things))
    for (let left = side * side * share; left > 0; left--) place(symbol);
  for (const symbol of singles) place(symbol);
  grid[0][0] = "@";
  grid[side - 1][side - 1] = ">";
  return toRows(grid);
}

export function reading(seed: number): void {
  const row = printTable("`solve --json` in each format", ["format", ...HEADER]);
  const maps = SIDES.map((side) => {
    const rows = mapOf(seed, side);
    const end = { x: side - 1, y: side - 1 };
    return { rows, end, cost: searchWithBreaks(rows, { x: 0, y: 0 }, end, 0) };
  });
  inScratchFolder((folder) => {
    for (const [kind, { name, format, isBare, write }] of Object.entries(FILES)) {
      const runs = maps.map(({ rows, end, cost }) => {
        writeFileSync(join(folder, name), write(rows));
        const flags = [
          ...(format ? ["--format", format] : []),
          ...(isBare ? ["--from=0,0", `--to=${end.x},${end.y}`] : []),
        ];
        const run = medianRun([MAIN, "solve", join(folder, name), "--json", "--moves=4", "--breaks=0", ...flags]);
        agree(kind, JSON.parse(run.stdout).cost ?? -1, cost);
        return run;
      });
      row(kind, ...figuresOf(runs));
    }
  });
}

interface Job {
  /** What stands on the map. */
  things?: Record<string, number>;
  singles?: string;
  rules?(side: number): Omit<LevelDocument, "map">;
  /** The words of the command after the file's name, or a statement with `api` and `level`. */
  run: readonly string[] | string;
}

const COINS = { things: { $: 0.01 } };
const JOBS: Readonly<Record<string, Job>> = {
  "`solve`, 3 breaks": { run: ["solve", "--breaks=3"] },
  "`solve`, 8 moves": { run: ["solve", "--moves=8"] },
  "`solve`, costs": { things: { "~": 0.3 }, rules: () => ({ legend: { "~": { cost: 3 } } }), run: ["solve"] },
  "`solve`, 6 checkpoints": { singles: "123456", run: ["solve"] },
  "`solve`, collect 4 keys": { singles: "abcdABCD", rules: () => ({ collect: "all" }), run: ["solve"] },
  "`solve`, coins on 1%": { ...COINS, run: ["solve"] },
  "`solve`, exits on 1%": { things: { ">": 0.01 }, run: ["solve"] },
  "`solve`, 1% in `cells`": {
    rules: (side) => ({
      cells: Array.from({ length: (side * side) / 100 }, (_, index) => {
        const cell = index * 99 + 50;
        return { x: cell % side, y: Math.floor(cell / side), gives: `gem ${index}` };
      }),
    }),
    run: ["solve"],
  },
  "`solve`, teleporters on 0.1%": {
    things: { "&": 0.001 },
    singles: "_",
    rules: () => ({ legend: { "&": { teleport: "_" }, _: {} } }),
    run: ["solve"],
  },
  "`solve --svg`": { run: ["solve", "--svg", "-"] },
  "`check`, keys and locks": { singles: "abAB$$++", run: ["check"] },
  "`check`, coins on 1%": { ...COINS, run: ["check"] },
  "`check`, unsolvable": { things: { "#": 0.6 }, run: ["check"] },
  "`convert`": { run: ["convert"] },
  "`prepare`": { run: "level.prepare()" },
  "`distanceField`": { run: "api.distanceField(level)" },
};

export function working(seed: number): void {
  const row = printTable("Each kind of work", ["work", ...HEADER]);
  inScratchFolder((folder) => {
    const file = join(folder, "level.json");
    const open = `const api = require("latchpath"), level = api.createLevel(require(${JSON.stringify(file)}));`;
    for (const [name, { things, singles, rules, run }] of Object.entries(JOBS)) {
      const runs = SIDES.map((side) => {
        writeFileSync(file, JSON.stringify({ map: mapOf(seed, side, things, singles), ...rules?.(side) }));
        const measured = medianRun(typeof run === "string" ? ["-e", open + run] : [MAIN, ...run, file]);
        agree(
          `${name} ends with a verdict: ${measured.stderr}`,
          measured.status === 0 || /Unsolvable|Softlock/.test(measured.stdout),
          true,
        );
        return measured;
      });
      row(name, ...figuresOf(runs));
    }
  });
}

export function refusals(): void {
  const row = printTable("Refusing a file past a limit", ["limit", "files", "slowest", "ms", "most MB"]);
  inScratchFolder((folder) => {
    for (const [limit, files] of Object.entries(OVERSIZED)) {
      const runs = Object.entries(files).map(([kind, { name, format, write }]) => {
        writeFileSync(join(folder, name), write());
        const run = medianRun([
          CAP,
          MAIN,
          "check",
          "--json",
          join(folder, name),
          ...(format ? ["--format", format] : []),
        ]);
        agree(`${limit}, ${kind}`, JSON.parse(run.stdout).error?.code, "too-large");
        return { ...run, kind };
      });
      const [slowest] = runs.toSorted((a, b) => b.ms - a.ms);
      row(limit, runs.length, slowest.kind, figure(slowest.ms), figure(Math.max(...runs.map(({ peakMb }) => peakMb))));
    }
  });
  console.log("\nTarget: no more time and memory than the largest valid file takes.");
}
