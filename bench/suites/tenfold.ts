/** Each kind of work at its usual size and at ten times that, and whether limits hold there. Each run is a process. */
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { LevelDocument, Point, Query } from "latchpath";
import { scatter, toRows } from "../../src/sample/grids.js";
import { Random } from "../../src/sample/random.js";
import { dugDungeon, lockedRooms } from "../dungeons.js";
import { FAMILIES, openPoint } from "../maps.js";
import { agree, figure, printTable, ratio } from "../measure.js";
import { ledgeCorridor, MIXED_FAMILIES, oneWayWorld } from "../mixed-levels.js";
import { inScratchFolder, measureNode } from "../process.js";
import { coinRun } from "../side-views.js";

interface Input {
  document: LevelDocument;
  query?: object;
  /** The module of a rule. */
  rule?: string;
  /** Whatever else the work needs. */
  data?: unknown;
}

interface Job {
  make(random: Random, scale: number): Input;
  /** An expression with `api`, `design`, `level`, `query`, `data` and the time at which it `began`. */
  work: string;
  takesNoLimits?: boolean;
}

interface Turn {
  file: string;
  limits?: Query["limits"];
}

interface Run {
  status: string;
  ms: number;
  beforeMb: number;
}

/** Ends work that would hold up the suite. */
const LONGEST_MS = 3000;
const LEAST_LIMIT_MS = 10;
const LEAST_LIMIT_MB = 32;
/** The manual allows a quarter more memory than the limit, besides Node's own. */
const MEMORY_SLACK = 1.25;
const NODE_MB = 60;
const TIME_SLACK_MS = 100;

const sideOf = (usual: number, scale: number): number => Math.round(usual * Math.sqrt(scale));

/** From corner to corner of a maze with corridors 8 wide. */
function inMaze(ask: (side: number) => object, fields: Partial<LevelDocument> = {}): Job["make"] {
  return (random, scale) => {
    const side = sideOf(512, scale);
    const map = toRows(FAMILIES["maze, width 8"](random, side));
    const ends = { from: { x: 0, y: 0 }, to: { x: side - 2, y: side - 2 } };
    return { document: { map, ...fields }, query: { ...ends, ...ask(side) } };
  };
}

function fourGoals(side: number): Query {
  return { to: [2, 3, 4, 5].map((back) => ({ x: side - back, y: side - 2 })) };
}

/** A run with its coins, and then its bare mirror image and itself by turns. */
function longCoinRun(random: Random, scale: number): Input {
  const run = coinRun(random, false);
  const rows = run.map as string[];
  const map = rows.map((row) => {
    const bare = row.replace(/[@>o]/g, ".");
    const mirrored = [...bare].reverse().join("");
    const rest = Array.from({ length: scale - 1 }, (_, part) => (part % 2 === 0 ? mirrored : bare));
    return row.replace(">", ".") + rest.join("");
  });
  const y = rows.findIndex((row) => row.includes(scale % 2 === 0 ? "@" : ">"));
  return { document: { ...run, map, cells: [{ x: map[0].length - 1, y, exit: true }] } };
}

function chased(random: Random, scale: number): Input {
  const side = sideOf(30, scale);
  const grid = scatter(random, side, side, 0.1);
  grid[0].fill(".", 0, 3)[0] = "@";
  grid[side - 1].fill(".", -3)[side - 1] = ">";
  grid[side >> 1][side >> 1] = "M";
  const document = { map: toRows(grid), legend: { M: { meta: "chaser" } }, wait: true };
  return { document, rule: resolve("examples/rules/chaser.js") };
}

function crowd(random: Random, side: number, units: number): Input {
  const map = toRows(FAMILIES["scatter 20%"](random, side));
  const point = (): Point => openPoint(random, map);
  return { document: { map }, data: Array.from({ length: units }, () => ({ from: point(), to: point() })) };
}

const fourLocks: Job["make"] = (random, scale) => ({ document: lockedRooms(random, sideOf(5, scale), 4) });
const noFields = (): Query => ({});
const SOLVE = "api.solve(level, query)";
const CHECK = "api.check(level, query)";
const DIRECT = "api.check(level, { ...query, prover: 'direct' })";
const VERDICT = "api.check(level, { ...query, verdictOnly: true })";
const FLEE = `(() => {
  try {
    api.distanceField(level, { to: query.to, limits: query.limits }).flee();
  } catch (error) {
    if (error.code !== "too-large") throw error;
    return { status: "limit" };
  }
})()`;
/** Each unit gets the time that the others have left. */
const PLAN_CROWD = `(() => {
  const reserved = [];
  for (const ends of data) {
    const ms = Math.max(1, query.limits.ms - (performance.now() - began));
    const result = api.solve(level, { ...ends, reserved, limits: { ...query.limits, ms } });
    if (result.status === "limit") return result;
    if (result.status === "solved") reserved.push(result.path);
  }
})()`;

const JOBS: Readonly<Record<string, Job>> = {
  "side view, 200×14": { make: longCoinRun, work: CHECK },
  "chaser, 30×30": { make: chased, work: CHECK },
  "direct prover, 25 rooms": { make: fourLocks, work: DIRECT },
  "five guards, 12 rooms": {
    make: (random, scale) => ({ document: MIXED_FAMILIES.guards(random, sideOf(4, scale), sideOf(3, scale)) }),
    work: CHECK,
  },
  "400 ledges and locks": { make: (_, scale) => ({ document: ledgeCorridor(400 * scale) }), work: VERDICT },
  "100 maps joined one way": { make: (_, scale) => ({ document: oneWayWorld(100 * scale) }), work: VERDICT },
  "`analyze`, 25 rooms": { make: fourLocks, work: "design.analyze(level, query)" },
  "`placeLocks` for a cost, 80×40": {
    make: (random, scale) => {
      const dungeon = dugDungeon(random.int(1, 1000), sideOf(80, scale), sideOf(40, scale));
      const cost = { min: sideOf(200, scale), max: sideOf(240, scale) };
      return { document: { ...dungeon, expect: { cost } }, query: { keys: 3, locks: 2, seed: 1 } };
    },
    work: "design.placeLocks(level, query)",
  },
  hexagons: { make: inMaze(noFields, { grid: "hex-odd-rows" }), work: SOLVE },
  "a wrap": { make: inMaze((side) => ({ to: { x: side - 2, y: side >> 1 }, within: 1 }), { wrap: "y" }), work: SOLVE },
  "`size`": { make: inMaze(() => ({ size: 2 })), work: SOLVE },
  "`costs`": {
    make: inMaze(() => ({ costs: { water: 40 } }), { legend: { "#": { wall: true, terrain: "water" } } }),
    work: SOLVE,
  },
  "`within`": { make: inMaze((side) => ({ within: side >> 3 })), work: SOLVE },
  "four goals": { make: inMaze(fourGoals), work: SOLVE },
  "a smooth path": { make: inMaze(() => ({ pathForm: "smooth" })), work: SOLVE },
  "`flee`": { make: inMaze(noFields), work: FLEE },
  "`setTiles`, 10,000 cells": {
    make: (random, scale) => ({
      ...inMaze(noFields)(random, scale),
      data: Array.from({ length: 10_000 * scale }, (_, cell) => ({
        x: cell % 500,
        y: Math.floor(cell / 500),
        cost: 2,
      })),
    }),
    work: "level.setTiles(data)",
    takesNoLimits: true,
  },
  "`reserved`, 128×128": { make: (random, scale) => crowd(random, sideOf(128, scale), 50), work: PLAN_CROWD },
  "`reserved`, 50 units": { make: (random, scale) => crowd(random, 128, 50 * scale), work: PLAN_CROWD },
};

/** The clocks that a search reads show processor time, so that no figure or limit depends on the machine's other work. */
function programOf(work: string): string {
  return `
    performance.now = () => {
      const { user, system } = process.cpuUsage();
      return (user + system) / 1000;
    };
    process.uptime = () => performance.now() / 1000;
    const api = require("latchpath");
    const design = require("latchpath/design");
    const runs = JSON.parse(process.argv[1]).map(({ file, limits }) => {
      const { document, query: asked, rule, data } = require(file);
      const level = api.createLevel(rule ? { ...document, rules: [api.defineRule(require(rule).default)] } : document);
      const query = { ...asked, limits: { ms: ${LONGEST_MS}, ...limits } };
      const beforeMb = process.memoryUsage.rss() / 2 ** 20;
      const began = performance.now();
      const status = (${work})?.status ?? "done";
      return { status, beforeMb, ms: performance.now() - began };
    });
    console.log(JSON.stringify(runs));`;
}

/** Does the work on each input in turn, in one process. */
function runInTurn(work: string, turns: readonly Turn[]): { runs: Run[]; grownMb: number } {
  // Threads that compile and collect would count on that clock too.
  const { status, stdout, stderr, peakMb } = measureNode([
    "--single-threaded",
    "-e",
    programOf(work),
    JSON.stringify(turns),
  ]);
  agree(`${work} ends well: ${stderr}`, status, 0);
  const runs: Run[] = JSON.parse(stdout);
  return { runs, grownMb: peakMb - runs[0].beforeMb };
}

function tellLimit(used: number, limit: number, allowed: number): string {
  return `${figure(used)} of ${figure(limit)}${used > allowed ? ", **over**" : ""}`;
}

/** Each limit is set well below what the work takes, so that work of any weight reaches it. */
function tryLimits(work: string, usual: Turn, large: Turn, wholeMs: number, wholeMb: number): string[] {
  const ms = Math.max(LEAST_LIMIT_MS, Math.round(wholeMs / 5));
  const memoryMb = Math.max(LEAST_LIMIT_MB, Math.round(wholeMb / 2));
  const [, timed] = runInTurn(work, [usual, { ...large, limits: { ms } }]).runs;
  const { grownMb } = runInTurn(work, [{ ...large, limits: { memoryMb } }]);
  return [tellLimit(timed.ms, ms, ms + TIME_SLACK_MS), tellLimit(grownMb, memoryMb, memoryMb * MEMORY_SLACK + NODE_MB)];
}

export function tenfold(seed: number, only?: string): void {
  const header = ["work", "ms", "MB", "tenfold: ms", "MB", "growth", "statuses", "ms at a limit", "MB at a limit"];
  const row = printTable("Ten times the size: processor time, and how much the process grows", header);
  const jobs = Object.entries(JOBS).filter(([name]) => only?.split(",").some((part) => name.includes(part)) ?? true);
  inScratchFolder((folder) => {
    for (const [name, { make, work, takesNoLimits }] of jobs) {
      const [usual, large] = [1, 10].map((scale): Turn => {
        const file = join(folder, `${scale}.json`);
        writeFileSync(file, JSON.stringify(make(new Random(seed), scale)));
        return { file };
      });
      // Time is taken on warm code, and memory in a new process.
      const [, short, long] = runInTurn(work, [usual, usual, large]).runs;
      const [usualMb, largeMb] = [usual, large].map((turn) => runInTurn(work, [turn]).grownMb);
      const figures = [short.ms, usualMb, long.ms, largeMb].map(figure);
      const limited = takesNoLimits ? ["", ""] : tryLimits(work, usual, large, long.ms, largeMb);
      row(name, ...figures, ratio(long.ms / short.ms), `${short.status}, ${long.status}`, ...limited);
    }
  });
  console.log("\nA row names its usual size, or else has 512×512 cells. Target: no faster growth than the job needs.");
}
