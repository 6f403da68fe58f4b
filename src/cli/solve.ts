import { solveAsync } from "../api/solve.js";
import { renderText } from "../render/index.js";
import { formatCost } from "../render/words.js";
import type { SearchProgress } from "../search/search.js";
import { about, Exit, print, warn } from "./io.js";
import { type LevelFlags, loadLevel } from "./load.js";
import { StatusLine, textOptions } from "./screen.js";

export interface SolveFlags extends LevelFlags {
  json?: boolean;
}

const STATUSES = { solved: Exit.ok, unsolvable: Exit.failed, limit: Exit.limit } as const;

function describeProgress({ states, lowerBound, bestCost }: SearchProgress): string {
  const best = bestCost === undefined ? "no route yet" : `best ${formatCost(bestCost)}`;
  return `${states.toLocaleString("en-US")} states, bound ${formatCost(lowerBound)}, ${best} (Ctrl-C stops)`;
}

export async function runSolve(file: string, flags: SolveFlags): Promise<void> {
  const { level, query, notes } = await about(file, () => loadLevel(file, flags));
  const status = new StatusLine();
  const interrupt = new AbortController();
  const stop = (): void => interrupt.abort();
  process.once("SIGINT", stop);
  const onProgress = (progress: SearchProgress): void => status.update(() => describeProgress(progress));
  const result = await about(file, () => solveAsync(level, query, { signal: interrupt.signal, onProgress }));
  process.off("SIGINT", stop);
  status.clear();
  for (const note of notes) warn(note);
  process.exitCode = STATUSES[result.status];
  print(flags.json ? `${JSON.stringify(result)}\n` : renderText(level, result, textOptions()));
}
