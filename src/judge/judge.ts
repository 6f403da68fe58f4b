/** Contest input → level → `solve` → the judge's output. */
import { solve } from "../api/solve.js";
import { LevelError } from "../level/errors.js";
import { show, suggest } from "../level/phrases.js";
import { toText } from "../level/text.js";
import type { LevelDocument } from "../level/types.js";
import type { SolveResult } from "../search/search.js";
import type { Problem } from "./problem.js";
import { boj2178, boj2206, boj14442, boj14923, boj17836, leetcode1293 } from "./problems/breaks.js";
import { boj5558, boj25416, boj25513 } from "./problems/checkpoints.js";
import { aoc2019Day18, boj1194, leetcode864 } from "./problems/keys.js";
import { aoc2016Day24, boj4991 } from "./problems/tours.js";
import { Tokens } from "./tokens.js";

// biome-ignore format: the founding problems, their kin on BOJ, and the rest
export const PROBLEMS: readonly Problem[] = [
  boj2206, boj1194, boj25513,
  boj14442, boj14923, boj2178, boj25416, boj17836, boj5558, boj4991,
  leetcode864, leetcode1293, aoc2019Day18, aoc2016Day24,
];

export interface Judgement {
  /** Exactly what the judge expects; undefined if a search stopped at a limit. */
  output: string | undefined;
  cases: { level: LevelDocument; result: SolveResult }[];
}

export function problemNamed(name: string): Problem {
  const problem = PROBLEMS.find((known) => known.name === name.toLowerCase());
  if (problem !== undefined) return problem;
  const names = PROBLEMS.map((known) => known.name);
  throw new LevelError("unknown-format", `Unknown problem ${show(name)}. ${suggest(name, names)}`);
}

function readCases(problem: Problem, input: string | Uint8Array): LevelDocument[] {
  const tokens = new Tokens(toText(input), problem.token);
  const levels = [problem.read(tokens)].flat();
  tokens.end();
  return levels;
}

export function readOneCase(name: string, input: string | Uint8Array): LevelDocument {
  const levels = readCases(problemNamed(name), input);
  if (levels.length === 1) return levels[0];
  throw new LevelError(
    "unsupported",
    `The input has ${levels.length} cases, and a level is one. Keep one, or use "latchpath judge".`,
  );
}

export function judge(name: string, input: string | Uint8Array, wantsPaths = false): Judgement {
  const problem = problemNamed(name);
  const cases = readCases(problem, input).map((level) => ({ level, result: solve(level, { omitPath: !wantsPaths }) }));
  const answers = cases.map(
    ({ level, result }) => `${problem.print(result.status === "solved" ? result.moves : undefined, level)}\n`,
  );
  return { output: cases.some(({ result }) => result.status === "limit") ? undefined : answers.join(""), cases };
}
