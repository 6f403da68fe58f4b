import { basename, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describeCheck } from "../render/index.js";
import { type Outcome, outcomeOf, renderAnnotations, renderReport, summarise } from "../render/report.js";
import { listFindings } from "../render/terminal.js";
import { printable } from "../render/words.js";
import type { Checked } from "./check-file.js";
import { findFiles } from "./find-files.js";
import { Exit, fail, print, printError, UsageError, warn } from "./io.js";
import type { LevelFlags } from "./load.js";
import { runJobs } from "./pool.js";
import { makeFolder, saveFile } from "./save.js";
import { textOptions } from "./screen.js";
import { Stamps } from "./stamps.js";

export interface CheckFlags extends LevelFlags {
  json?: boolean;
  svg?: string;
  report?: string;
  reporter?: "text" | "github";
  jobs?: number;
  watch?: boolean;
  verdictOnly?: boolean;
}

const WATCH_MS = 200;
/** The first that applies to any level is the exit status. */
const STATUSES = [
  ["unreadable", Exit.badInput],
  ["failed", Exit.failed],
  ["undecided", Exit.limit],
] as const;

function show(checked: Checked, { json, reporter }: CheckFlags, isBatch: boolean): void {
  const { file, result, error, code, notes, text } = checked;
  for (const note of notes) warn(isBatch ? `${file}: ${note}` : note);
  if (error !== undefined) warn(error.includes(file) || file === "-" ? error : `${file}: ${error}`);
  const fields = result ?? { status: "error", passed: false, error: { code, message: error } };
  if (json) print(`${JSON.stringify({ file, ...fields })}\n`);
  else if (reporter === "github") print(renderAnnotations(checked));
  else if (text !== undefined) print(text);
  else if (result !== undefined) {
    const findings = listFindings(result, textOptions()).map((line) => `  ${line}\n`);
    print(`${printable(file)}: ${describeCheck(result)}\n${findings.join("")}`);
  }
}

async function checkFiles(files: string[], flags: CheckFlags, isBatch: boolean): Promise<Checked[]> {
  const { svg, report, json, reporter } = flags;
  const text = isBatch || json || reporter === "github" ? undefined : textOptions();
  const jobs = files.map((file) => ({ file, flags, wantsPicture: svg !== undefined || report !== undefined, text }));
  const entries: Checked[] = [];
  const names = new Set<string>();
  const outcomes = new Set<Outcome>();
  if (svg !== undefined && isBatch) makeFolder(svg);
  await runJobs(jobs, flags.jobs, (checked) => {
    // A closed pipe ends the command at any line, so the status is kept up to date.
    outcomes.add(outcomeOf(checked));
    process.exitCode = STATUSES.find(([outcome]) => outcomes.has(outcome))?.[1] ?? Exit.ok;
    show(checked, flags, isBatch);
    const { file, picture, result } = checked;
    const name = names.has(basename(file)) ? `${basename(file)}-${entries.length + 1}` : basename(file);
    names.add(name);
    if (svg !== undefined && picture !== undefined)
      saveFile(isBatch ? join(svg, `${name}.svg`) : svg, picture, [...files, ...checked.files]);
    const brief = result && { ...result, solution: result.solution && { ...result.solution, path: [] } };
    entries.push({ ...checked, result: brief, picture: report && picture });
  });
  if (report !== undefined)
    saveFile(
      report,
      renderReport(entries),
      entries.flatMap((entry) => entry.files),
    );
  if (isBatch) (json ? printError : print)(`${summarise(entries)}\n`);
  return entries;
}

async function watch(words: string[], flags: CheckFlags, isBatch: boolean): Promise<never> {
  const stamps = new Map<string, Stamps>();
  const outputs = [flags.report, flags.svg].flatMap((path) => (path === undefined ? [] : resolve(path)));
  for (let lastFault = ""; ; await sleep(WATCH_MS)) {
    try {
      const files = findFiles(words).filter((file) => !outputs.includes(resolve(file)));
      for (const file of files) if (!stamps.has(file)) stamps.set(file, new Stamps(file));
      const changed = files.filter((file) => stamps.get(file)?.hasChanged());
      if (changed.length === 0) continue;
      for (const file of changed) stamps.get(file)?.renew();
      // A report covers every level.
      const entries = await checkFiles(flags.report === undefined ? changed : files, flags, isBatch);
      for (const entry of entries) stamps.get(entry.file)?.dependOn(entry.files);
      printError("Watching for changes. Ctrl-C stops.\n");
    } catch (error) {
      if (String(error) !== lastFault) fail(error);
      lastFault = String(error);
    }
  }
}

export async function runCheck(words: string[], flags: CheckFlags): Promise<void> {
  if (flags.json && flags.reporter === "github")
    throw new UsageError("--json and --reporter github both write the results. Use one.");
  if (flags.watch && words.includes("-")) throw new UsageError("--watch needs files, not standard input.");
  const files = findFiles(words);
  const isBatch = words.length > 1 || files[0] !== words[0];
  await (flags.watch ? watch(words, flags, isBatch) : checkFiles(files, flags, isBatch));
}
