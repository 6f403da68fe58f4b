import { availableParallelism } from "node:os";
import { judge, problemNamed } from "../judge/judge.js";
import { plural } from "../level/phrases.js";
import { printable } from "../render/words.js";
import { type StressResult, stress } from "../stress/stress.js";
import { drawCases } from "./contest.js";
import { Exit, print, UsageError } from "./io.js";
import { endProgramsOnExit, runProgram } from "./run-program.js";
import { saveFile } from "./save.js";
import { progressBar, StatusLine, textOptions } from "./screen.js";

export interface StressFlags {
  seed: number;
  runs: number;
  /** In milliseconds. */
  timeout?: number;
  jobs?: number;
  save?: string;
  json?: boolean;
}

const USUAL_TIMEOUT_MS = 20_000;
const MOST_SHOWN = 3000;
const KINDS = { "wrong-answer": "Wrong answer", crash: "Crash", "time-out": "Time-out", flood: "Flood of output" };

const asText = (text: string): string => text.split(/\r?\n/).map(printable).join("\n");

function describe(name: string, result: StressResult, { save }: StressFlags): string {
  if (result.status === "passed")
    return `Passed: no wrong answer in ${plural(result.runs, "run")} with seed ${result.seed}.\n`;
  const { kind, input, expected, actual, detail, mistake } = result;
  return [
    `${KINDS[kind]}, found on run ${result.runs} with seed ${result.seed}. The smallest input found:\n`,
    input.length > MOST_SHOWN
      ? `${input.slice(0, input.search(/\n|$/)).slice(0, 80)}\n… and ${input.length} characters in all\n`
      : input,
    `Expected: ${expected}`,
    `Actual:   ${asText(actual.slice(0, 200)) || "nothing"}`,
    ...(detail === "" ? [] : [asText(detail)]),
    `\n${drawCases(judge(name, input, true).cases, textOptions())}`,
    ...(mistake ? [`Likely mistake: ${mistake.advice}`] : []),
    save === undefined ? "Add --save FILE to keep this input.\n" : `The input is in ${printable(save)}.\n`,
  ].join("\n");
}

export async function runStress(name: string, command: string[], flags: StressFlags): Promise<void> {
  const { seed, runs, timeout = USUAL_TIMEOUT_MS, jobs = availableParallelism(), save, json } = flags;
  if (runs === 0 || timeout === 0) throw new UsageError("--runs and --timeout must be above 0.");
  const status = new StatusLine();
  endProgramsOnExit();
  const result = await stress(problemNamed(name), {
    seed,
    runs,
    jobs,
    run: (input) => runProgram(command, input, timeout),
    onProgress: (phase, done) =>
      status.update(() => (phase === "trying" ? progressBar(done, runs) : `${phase}: ${plural(done, "run")}`)),
  }).finally(() => status.clear());
  process.exitCode = result.status === "passed" ? Exit.ok : Exit.failed;
  try {
    if (save !== undefined && result.status === "failed") saveFile(save, result.input, command);
  } finally {
    print(json ? `${JSON.stringify(result)}\n` : describe(name, result, flags));
  }
}
