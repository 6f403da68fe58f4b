/** The two provers: what the direct one decides and confirms, how short traps are, and what taking turns costs. */
import { readFileSync } from "node:fs";
import { type CheckResult, check, checkAsync, type LevelDocument } from "latchpath";
import { Random } from "../../src/sample/random.js";
import { lockedRooms, meadow } from "../dungeons.js";
import { agree, figure, geometricMean, median, once, printTable, ratio, type Timed } from "../measure.js";
import { ledgeCorridor, MIXED_FAMILIES, oneWayWorld, openStore, patrolledSquare } from "../mixed-levels.js";
import { type Engine, LAST_RELEASE, loadRelease } from "../release.js";
import { dungeon, lockCases } from "./checking.js";
import { CASES, casesIn, decide, verdictTable } from "./ordinary.js";

const HOUSES = [
  [3, 3],
  [4, 3],
  [5, 4],
];
const REAL_LIMITS = { ordinary: 2000, "real/keys": 5000, "real/slides": 3000, "real/blocks": 10_000 };

export function mixed(seed: number, only?: string): void {
  const random = new Random(seed);
  const cases = casesIn("mixed");
  const answers = cases.length > 0 ? readFileSync(`${CASES}/mixed/answers.tsv`, "utf8") : "";
  const add = verdictTable("Rooms with one mechanic throughout, with a limit of 5 s");
  for (const [family, make] of Object.entries(MIXED_FAMILIES)) {
    const made = HOUSES.map(([columns, rows]) => random.times(10, 10, () => make(random, columns, rows)));
    if (only !== undefined && !only.split(",").includes(family)) continue;
    const stored = cases.filter(({ name }) => name.startsWith(family));
    const runs = stored.map(({ level }) => decide(level, 5000));
    for (const [index, { name }] of stored.entries())
      agree(name, runs[index].answer.status, answers.match(new RegExp(`^${name}\\t(\\w+)`, "m"))?.[1]);
    add(`${family}, the stored cases`, runs);
    for (const [index, [columns, rows]] of HOUSES.entries())
      add(
        `${family}, ${columns * rows} rooms`,
        made[index].map((level) => decide(level, 5000)),
      );
  }
  console.log("\nTarget: each within 5 s; cracks, hearts and levers within 0.2 s.");
}

export function bothProvers(_seed: number, only?: string): void {
  const header = ["levels", "decided", "by both provers", "with every fatal cell"];
  const row = printTable("Whole checks under the default settings, with a limit of 2 to 5 s", header);
  for (const [folder, ms] of Object.entries({ ...REAL_LIMITS, "real/blocks": 3000 })) {
    if (only !== undefined && !only.split(",").includes(folder)) continue;
    const results = casesIn(folder).map(({ level }) => check(level, { limits: { ms } }));
    const decided = results.filter(({ status }) => status !== "limit");
    const count = (test: (result: CheckResult) => boolean): number => decided.filter(test).length;
    const disputed = count(({ findings }) => findings.some(({ code }) => code === "provers-disagree"));
    agree(`disputes in ${folder}`, disputed, 0);
    row(
      `\`${folder}\``,
      `${decided.length} of ${results.length}`,
      count(({ provedBy }) => provedBy.length === 2),
      count(({ fatalCells }) => fatalCells !== undefined),
    );
  }
  console.log("\nTarget: two thirds of those that are decided.");
}

export function traps(seed: number): void {
  const random = new Random(seed);
  const families: Record<string, LevelDocument[]> = {
    "the stored level of blocks and pits": [JSON.parse(readFileSync("test/fixtures/faults/long-trap.json", "utf8"))],
    "twelve blocks in an open store": random.times(10, 10, () => openStore(random)),
  };
  const row = printTable("The longest trap shown, in moves", ["levels", "with a trap", "whole check", "`verdictOnly`"]);
  for (const [name, levels] of Object.entries(families)) {
    const [whole, brief] = [false, true].map((verdictOnly) =>
      levels.flatMap((level) => check(level, { verdictOnly, limits: { ms: 10_000 } }).softlock?.moves ?? []),
    );
    row(name, `${whole.length} of ${levels.length}`, Math.max(...whole), Math.max(...brief));
  }
  console.log("\nTargets: 200, and 20.");
}

export function chains(): void {
  const row = printTable("Long chains of points of no return", ["level", "status", "ms"]);
  const add = (name: string, { ms, answer }: Timed<CheckResult>): void => row(name, answer.status, figure(ms));
  add("a corridor of key, ledge and lock, 400 times over", decide(ledgeCorridor(400), 5000));
  add("a world of 300 maps joined one way, each with a key and a lock", decide(oneWayWorld(300), 5000));
  console.log("\nTarget: 1 s.");
}

export async function pauses(): Promise<void> {
  const slices = printTable("`checkAsync` with a guard on 200×200, in slices of 8 ms", [
    "work",
    "slices",
    "median ms",
    "longest ms",
  ]);
  for (const verdictOnly of [true, false]) {
    const times = [performance.now()];
    const onProgress = (): number => times.push(performance.now());
    await checkAsync(patrolledSquare(200, [8]), { verdictOnly }, { sliceMs: 8, onProgress });
    const lengths = [...times.slice(1), performance.now()].map((end, index) => end - times[index]);
    const work = verdictOnly ? "`verdictOnly`" : "whole check";
    slices(work, lengths.length, figure(median(lengths)), figure(Math.max(...lengths)));
  }
  const limits = printTable("`check` with three guards and a limit of 100 ms", ["side", "ms"]);
  for (const side of [32, 200]) {
    const level = patrolledSquare(side, [7, 8, 9]);
    limits(side, figure(once(() => check(level, { limits: { ms: 100 } })).ms));
  }
}

/** Undefined where the release does not decide the level. */
function speedUpOn(level: LevelDocument, ms: number, release: Engine): number | undefined {
  const works = [release.check, check].map((run) => () => run(level, { verdictOnly: true, limits: { ms } }).status);
  const first = once(works[0]);
  if (first.answer === "limit") return undefined;
  const ours = once(works[1]);
  if (ours.answer !== "limit") agree("a verdict", ours.answer, first.answer);
  const times = [[first.ms], [ours.ms]];
  for (let round = 0; round < 20 && (round + 1) * (first.ms + ours.ms) < 1500; round++)
    for (const side of round % 2 === 0 ? [1, 0] : [0, 1]) times[side].push(once(works[side]).ms);
  return median(times[0]) / median(times[1]);
}

export async function verdicts(seed: number, only?: string): Promise<void> {
  const random = new Random(seed);
  const release = await loadRelease(LAST_RELEASE);
  const made = (count: number, make: () => LevelDocument): LevelDocument[] => random.times(count, count, make);
  const legend = { "/": { enter: "right" as const } };
  const suites: Record<string, LevelDocument[]> = {
    locks: lockCases().map(({ map }) => ({ map })),
    dungeons: made(30, () => ({ map: dungeon(random) })),
    "24-locks": made(20, () => lockedRooms(random, 8, 24)),
    "100-locks": made(20, () => lockedRooms(random, 16, 100)),
    coins: made(10, () => ({ map: meadow(random, 61, `@>${"c".repeat(200)}`), collect: "all" })),
    breaks: made(20, () => ({ map: meadow(random, 25, "@>aA/"), legend, breaks: 3 })),
  };
  const limits: Record<string, number> = REAL_LIMITS;
  for (const folder of Object.keys(limits)) suites[folder] = casesIn(folder).map(({ level }) => level);
  const row = printTable("`verdictOnly` beside the last release, on the levels that it decides", [
    "suite",
    "levels",
    "speed-up, geometric mean",
    "least",
  ]);
  for (const [name, levels] of Object.entries(suites)) {
    if (only !== undefined && !only.split(",").includes(name)) continue;
    const ratios = levels.flatMap((level) => speedUpOn(level, limits[name] ?? 2000, release) ?? []);
    if (ratios.length > 0) row(name, ratios.length, ratio(geometricMean(ratios)), ratio(Math.min(...ratios)));
  }
  console.log("\nTarget: 0.8×.");
}
