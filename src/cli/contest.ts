/** `judge` with flags, and `generate`. */
import { type Judgement, PROBLEMS, problemNamed } from "../judge/judge.js";
import { renderTextWith, type TextOptions } from "../render/terminal.js";
import { describeResult } from "../render/words.js";
import { Random } from "../sample/random.js";
import { generateInput, type Size } from "../stress/puzzles.js";
import { print, printError, UsageError } from "./io.js";
import { runJudge } from "./judge.js";
import { textOptions } from "./screen.js";

function inOwnTerms({ problem, result, answer }: Judgement["cases"][number]): string {
  if (result.status === "limit") return describeResult(result);
  if (result.status === "unsolvable") return `There is no route. Answer: ${answer}`;
  return `Answer: ${answer.replace(/\.$/, "")}. It counts ${problem.counts ?? "the moves of the route"}.`;
}

export function drawCases(cases: Judgement["cases"], options: TextOptions): string {
  return cases.map((one) => renderTextWith(inOwnTerms(one), one.level, one.result, options)).join("\n");
}

export async function runJudgeWithFlags(
  problem: string | undefined,
  file: string | undefined,
  flags: { list?: boolean; explain?: boolean },
): Promise<void> {
  if (flags.list) return print(PROBLEMS.map(({ name, title }) => `${name.padEnd(20)}${title}\n`).join(""));
  if (problem === undefined)
    throw new UsageError('Name a problem, as in "latchpath judge boj-2206". --list names them all.');
  await runJudge(
    problem,
    file,
    flags.explain ? (cases) => printError(drawCases(cases, textOptions(process.stderr))) : undefined,
  );
}

export function runGenerate(problem: string, { seed, size }: { seed: number; size?: Size }): void {
  print(generateInput(new Random(seed), problemNamed(problem), size));
}
