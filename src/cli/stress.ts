import { availableParallelism } from "node:os";
import { problemNamed } from "../judge/judge.js";
import type { Problem } from "../judge/problem.js";
import { plural } from "../level/phrases.js";
import { entryOf } from "../stress/entries.js";
import { limitsOf } from "../stress/limits.js";
import { type StressResult, sampleOf, stress } from "../stress/stress.js";
import { Exit, fail, print, printError, UsageError } from "./io.js";
import { CONTEST_INPUT } from "./outputs.js";
import { prepareProgram } from "./prepare-program.js";
import { openWorkFolder, runProgram } from "./run-program.js";
import { outputAt } from "./save.js";
import { progressBar, StatusLine } from "./screen.js";
import { requireStarted, StartError } from "./start-faults.js";
import { asText, describeStress } from "./stress-report.js";

export interface StressFlags {
  seed: number;
  runs: number;
  /** In milliseconds. */
  timeout?: number;
  jobs?: number;
  save?: string;
  force?: boolean;
  json?: boolean;
}

const USUAL_TIMEOUT_MS = 20_000;

async function tryProgram(problem: Problem, typed: string[], flags: StressFlags): Promise<StressResult> {
  const { seed, runs, timeout = USUAL_TIMEOUT_MS, jobs = availableParallelism() } = flags;
  const options = { workFolder: openWorkFolder(), timeoutMs: timeout };
  const sample = sampleOf(problem, seed, runs);
  const { command, language } = await prepareProgram(typed, { ...options, sample, entry: entryOf(problem.name) });
  const firstEnding = await runProgram(command, sample, options);
  requireStarted(command[0], firstEnding);
  const status = new StatusLine();
  return stress(problem, {
    seed,
    runs,
    jobs,
    limits: limitsOf(problem.name, language),
    run: async (input) => (input === sample ? firstEnding : runProgram(command, input, options)),
    onProgress: (phase, done) =>
      status.update(() => (phase === "trying" ? progressBar(done, runs) : `${phase}: ${plural(done, "run")}`)),
  }).finally(() => status.clear());
}

export async function runStress(name: string, command: string[], flags: StressFlags): Promise<void> {
  const { runs, timeout = USUAL_TIMEOUT_MS, save, json } = flags;
  if (runs === 0 || timeout === 0) throw new UsageError("--runs and --timeout must be above 0.");
  const problem = problemNamed(name);
  const saved = outputAt(save, CONTEST_INPUT, flags.force, command);
  let result: StressResult;
  try {
    result = await tryProgram(problem, command, flags);
  } catch (error) {
    fail(error);
    if (error instanceof StartError) printError(`${asText(error.words)}\n`);
    return;
  }
  process.exitCode = result.status === "passed" ? Exit.ok : Exit.failed;
  try {
    if (result.status === "failed") saved?.save(result.input);
  } finally {
    print(json ? `${JSON.stringify(result)}\n` : describeStress(problem.name, result, timeout, save));
  }
}
