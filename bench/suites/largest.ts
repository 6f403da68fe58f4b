/** `judge` as a whole process, on generated inputs of each problem's largest size. */
import { PROBLEMS } from "../../src/judge/judge.js";
import { Random } from "../../src/sample/random.js";
import { planPuzzles } from "../../src/stress/plan.js";
import { agree, figure, printTable } from "../measure.js";
import { MAIN, measureNode } from "../process.js";

/** Where the statement allows many maps in one input. */
const MAPS: Readonly<Record<string, number | undefined>> = { "boj-9328": 100, "boj-6593": 20, "boj-4991": 20 };

export function largest(seed: number): void {
  const rows = PROBLEMS.map((problem) => {
    const runs = [...planPuzzles(new Random(seed), problem, 30)].slice(-3).map((puzzle) => {
      const earlier = new Array((MAPS[problem.name] ?? 1) - 1).fill(puzzle);
      const run = measureNode([MAIN, "judge", problem.name], problem.write({ ...puzzle, earlier }));
      agree(`the status of ${problem.name}`, run.status, 0);
      return run;
    });
    return {
      name: problem.name,
      ms: Math.max(...runs.map(({ ms }) => ms)),
      mb: Math.max(...runs.map(({ peakMb }) => peakMb)),
    };
  });
  const row = printTable("The slowest problems at their largest, whole process", ["problem", "ms", "peak MB"]);
  for (const { name, ms, mb } of rows.sort((a, b) => b.ms - a.ms).slice(0, 8)) row(name, figure(ms), figure(mb));
  console.log(
    `\nThe most memory of any is ${figure(Math.max(...rows.map(({ mb }) => mb)))} MB. Target: 2 s and 512 MB.`,
  );
}
