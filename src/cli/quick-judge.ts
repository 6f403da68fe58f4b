/** The entry point of the bundle that a plain `judge` run loads. */
import { fail } from "./io.js";
import { runJudge } from "./judge.js";

export function quickJudge(problem: string, file?: string): void {
  runJudge(problem, file).catch(fail);
}
