/** Tries a program on a problem's inputs, shrinks the first failure, and looks for its cause. */
import { judge } from "../judge/judge.js";
import type { Problem, Puzzle } from "../judge/problem.js";
import { Random } from "../sample/random.js";
import { diagnose, type Observation, probesFor } from "./diagnose.js";
import { exceededBy, isSurelyTooLarge, type Limits, peakOf, type Usage } from "./limits.js";
import { diagnosePrinting, hasSameTokens, type NamedMistake, tidyLines } from "./outputs.js";
import { planPuzzles } from "./plan.js";
import { shrink } from "./shrink.js";

export interface Ending {
  /** Undefined if it ended by itself with status 0. */
  readonly trouble?: "crash" | "time-out" | "flood";
  readonly output: string;
  /** Its status or signal, and both ends of its standard error. */
  readonly detail: string;
  readonly usage: Usage;
}

interface StressOptions {
  readonly seed: number;
  readonly runs: number;
  readonly jobs: number;
  readonly limits?: Limits;
  run(input: string): Promise<Ending>;
  onProgress(phase: "trying" | "shrinking" | "diagnosing", done: number): void;
}

interface Trial extends Observation {
  readonly input: string;
  readonly expected: string;
  readonly ending: Ending;
}

export type StressResult = {
  runs: number;
  seed: number;
  limits?: Limits;
  /** The most of all runs, or that of the failing run. A wrong answer has none, so that its report repeats by seed. */
  usage?: Usage;
  exceeded?: ("time" | "memory")[];
} & (
  | { status: "passed" }
  | {
      status: "failed";
      kind: "wrong-answer" | "memory-limit" | NonNullable<Ending["trouble"]>;
      input: string;
      expected: string;
      actual: string;
      detail: string;
      mistake?: NamedMistake;
    }
);

/** Each run that times out takes the whole limit, so few are spent on shrinking one. */
const SHRINKING_RUNS = 400;
const SHRINKING_TIME_OUTS = 3;
const SHRINKING_MS = 60_000;
const MOST_REPORTED = 1000;

/** The first input that `stress` tries. */
export function sampleOf(problem: Problem, seed: number, runs: number): string {
  const [puzzle] = planPuzzles(new Random(seed), problem, runs);
  return problem.write(puzzle);
}

/** Both ends are kept, since an answer after many debug lines stands last. */
export function abridge(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most / 2)}\n…\n${text.slice(-most / 2)}`;
}

function evidenceOf({ input, expected, ending }: Trial): Record<"input" | "expected" | "actual" | "detail", string> {
  return { input, expected, actual: abridge(ending.output, MOST_REPORTED), detail: ending.detail };
}

function printingMistakeIn(trials: readonly Trial[]): NamedMistake | undefined {
  const ended = trials.filter(({ ending }) => ending.trouble === undefined);
  return diagnosePrinting(ended.map(({ expected, ending }) => ({ expected, output: ending.output })));
}

function* batchesOf<Member>(members: Iterable<Member>, size: number): Generator<Member[]> {
  let batch: Member[] = [];
  for (const member of members) {
    if (batch.push(member) < size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

export async function stress(
  problem: Problem,
  { seed, runs, jobs, limits, run, onProgress }: StressOptions,
): Promise<StressResult> {
  async function attempt(puzzle: Puzzle): Promise<Trial> {
    const input = problem.write(puzzle);
    const expected = judge(problem.name, input).output?.trim();
    if (expected === undefined) throw new Error(`A generated input of ${problem.name} is out of reach.`);
    const ending = await run(input);
    const answer = ending.trouble === undefined ? tidyLines(ending.output).join("\n") : undefined;
    const isRight = answer !== undefined && hasSameTokens(answer, expected);
    return { puzzle, input, expected, ending, answer, isRight };
  }
  const measured = (usage: Usage): Pick<StressResult, "usage" | "limits" | "exceeded"> => ({
    usage,
    limits,
    exceeded: exceededBy(usage, limits),
  });

  let done = 0;
  let found: Trial | undefined;
  let peak: Usage = { timeMs: 0 };
  let tooLarge: Trial | undefined;
  for (const batch of batchesOf(planPuzzles(new Random(seed), problem, runs), jobs)) {
    const trials = await Promise.all(batch.map(attempt));
    for (const { ending } of trials) peak = peakOf(peak, ending.usage);
    tooLarge ??= trials.find(({ ending }) => isSurelyTooLarge(ending.usage, limits));
    found = trials.find(({ isRight }) => !isRight);
    done += found === undefined ? trials.length : trials.indexOf(found) + 1;
    onProgress("trying", done);
    if (found !== undefined) break;
  }
  if (found === undefined) {
    // Memory is judged last, because a wrong answer is the first thing to mend.
    if (tooLarge === undefined) return { status: "passed", runs: done, seed, ...measured(peak) };
    const { usage } = tooLarge.ending;
    return { status: "failed", kind: "memory-limit", ...evidenceOf(tooLarge), runs: done, seed, ...measured(usage) };
  }

  let failure = found;
  const { trouble } = failure.ending;
  let shrinkings = 0;
  let deadline = Date.now() + SHRINKING_MS;
  await shrink(
    problem,
    failure.puzzle,
    trouble === "time-out" ? SHRINKING_TIME_OUTS : SHRINKING_RUNS,
    async (puzzle) => {
      if (Date.now() > deadline) return false;
      const trial = await attempt(puzzle);
      onProgress("shrinking", ++shrinkings);
      if (trial.ending.trouble === "time-out" && trouble !== "time-out") deadline = 0;
      if (!trial.isRight && trial.ending.trouble === trouble) failure = trial;
      return failure === trial;
    },
  );

  const observations: Trial[] = [];
  const probes = trouble === undefined || trouble === "crash" ? probesFor(new Random(seed + 1), problem) : [];
  for (const batch of batchesOf(probes, jobs)) {
    observations.push(...(await Promise.all(batch.map(attempt))));
    onProgress("diagnosing", observations.length);
    if (observations.some(({ ending }) => ending.trouble === "time-out")) break;
  }
  const printingMistake = trouble === undefined ? printingMistakeIn([failure, ...observations]) : undefined;
  const searchMistake = observations.length === probes.length ? diagnose(problem, observations) : undefined;
  const mistake = printingMistake ?? searchMistake;
  return {
    status: "failed",
    kind: trouble ?? "wrong-answer",
    ...evidenceOf(failure),
    ...(mistake && { mistake: { code: mistake.code, advice: mistake.advice } }),
    runs: done,
    seed,
    ...(trouble !== undefined && measured(failure.ending.usage)),
  };
}
