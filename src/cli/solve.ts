import { check } from "../api/check.js";
import type { Level } from "../api/level.js";
import { solveAsync } from "../api/solve.js";
import type { Query } from "../level/types.js";
import { renderSvg, renderText } from "../render/index.js";
import { listFindings } from "../render/terminal.js";
import type { SearchProgress } from "../search/search.js";
import { about, Exit, print, warn } from "./io.js";
import { type LevelFlags, loadLevel, Trace } from "./load.js";
import { PICTURE } from "./outputs.js";
import { outputAt } from "./save.js";
import { describeProgress, StatusLine, textOptions } from "./screen.js";
import { adviseOnTime, USUAL_MS } from "./time-limit.js";

export interface SolveFlags extends LevelFlags {
  json?: boolean;
  svg?: string;
  force?: boolean;
}

const STATUSES = { solved: Exit.ok, unsolvable: Exit.failed, limit: Exit.limit } as const;

const EXPLAINING_MS = 3000;

function explain(level: Level, query: Query): void {
  const limits = { ...query.limits, ms: Math.min(query.limits?.ms ?? Infinity, EXPLAINING_MS) };
  const errors = check(level, { ...query, limits }).findings.filter(({ severity }) => severity === "error");
  for (const line of listFindings({ findings: errors }, textOptions())) print(`${line}\n`);
}

export async function runSolve(file: string, flags: SolveFlags): Promise<void> {
  const trace = new Trace();
  const { level, query } = await about(file, () => loadLevel(file, { timeLimit: USUAL_MS, ...flags }, trace)).finally(
    () => trace.notes.forEach(warn),
  );
  const picture = outputAt(flags.svg, PICTURE, flags.force, trace.files);
  const status = new StatusLine();
  const interrupt = new AbortController();
  const stop = (): void => interrupt.abort();
  process.once("SIGINT", stop);
  const onProgress = (progress: SearchProgress): void => status.update(() => describeProgress(progress));
  const result = await about(file, () => solveAsync(level, query, { signal: interrupt.signal, onProgress }));
  process.off("SIGINT", stop);
  status.clear();
  process.exitCode = STATUSES[result.status];
  // The picture goes first, since a closed pipe ends the command. The result is printed even if that fails.
  try {
    picture?.save(renderSvg(level, result));
  } finally {
    if (flags.svg !== "-") print(flags.json ? `${JSON.stringify(result)}\n` : renderText(level, result, textOptions()));
  }
  if (result.status === "limit") adviseOnTime(result.limit, flags.timeLimit);
  if (result.status === "unsolvable" && !flags.json && flags.svg !== "-") explain(level, query);
}
