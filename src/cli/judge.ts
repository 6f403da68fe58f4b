import { judge, problemNamed } from "../judge/judge.js";
import { describeResult } from "../render/words.js";
import { about, Exit, print, readText, warn } from "./io.js";

export async function runJudge(problem: string, file = "-"): Promise<void> {
  // A wrong name is reported before the command waits for input.
  problemNamed(problem);
  const { output, result } = await about(file, () => judge(problem, readText(file)));
  if (output !== undefined) return print(output);
  process.exitCode = Exit.limit;
  warn(describeResult(result));
}
