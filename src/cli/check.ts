import { availableParallelism } from "node:os";
import { basename, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describeCheck, listFindings, outcomeOf, renderAnnotations, renderReport, summarise } from "../render/index.js";
import { printable } from "../render/words.js";
import checkFile, { type Checked, type Job } from "./check-file.js";
import { findFiles, stampOf } from "./find-files.js";
import { Exit, fail, print, printError, UsageError, warn } from "./io.js";
import type { LevelFlags } from "./load.js";
import { makeFolder, saveFile } from "./save.js";
import { progressBar, StatusLine, textOptions } from "./screen.js";

export interface CheckFlags extends LevelFlags {
  json?: boolean;
  svg?: string;
  report?: string;
  reporter?: "text" | "github";
  jobs?: number;
  watch?: boolean;
  verdictOnly?: boolean;
}

/** Starting the workers takes longer than this many small levels do. */
const FEW_FILES = 3;
const WATCH_MS = 200;

/** Calls `onChecked` in the order of the jobs. */
async function runJobs(jobs: Job[], threads: number, onChecked: (checked: Checked) => void): Promise<void> {
  const status = new StatusLine();
  const isSmall = jobs.length <= FEW_FILES && threads === Infinity;
  const count = Math.min(threads === Infinity ? availableParallelism() : threads, jobs.length);
  const { Tinypool } = isSmall || count === 1 ? { Tinypool: undefined } : await import("tinypool");
  const pool =
    Tinypool &&
    new Tinypool({
      filename: new URL("check-file.js", import.meta.url).href,
      minThreads: count,
      maxThreads: count,
      resourceLimits: { maxYoungGenerationSizeMb: 96 },
    });
  try {
    // A worker cannot read standard input, and one that dies takes only its own level with it.
    const started = jobs.map((job): Promise<Checked> | undefined =>
      job.file === "-"
        ? undefined
        : pool?.run(job).catch((error) => ({
            file: job.file,
            notes: [],
            files: [job.file],
            error: String(error),
            code: "crashed",
          })),
    );
    for (const [index, job] of jobs.entries()) {
      const checked = (await started[index]) ?? checkFile(job);
      status.clear();
      onChecked(checked);
      status.update(() => progressBar(index + 1, jobs.length));
    }
  } finally {
    status.clear();
    await pool?.destroy();
  }
}

function show(checked: Checked, { json, reporter }: CheckFlags, isBatch: boolean): void {
  const { file, result, error, code, notes, text } = checked;
  for (const note of notes) warn(isBatch ? `${file}: ${note}` : note);
  if (error !== undefined) warn(error.includes(file) || file === "-" ? error : `${file}: ${error}`);
  if (json)
    print(
      `${JSON.stringify(result ? { file, ...result } : { file, status: "error", passed: false, error: { code, message: error } })}\n`,
    );
  else if (reporter === "github") print(renderAnnotations(checked));
  else if (text !== undefined) print(text);
  else if (result !== undefined) {
    print(
      [
        `${printable(file)}: ${describeCheck(result)}`,
        ...listFindings(result, textOptions()).map((line) => `  ${line}`),
        "",
      ].join("\n"),
    );
  }
}

async function checkFiles(files: string[], flags: CheckFlags, isBatch: boolean): Promise<Checked[]> {
  const { svg, report, json, reporter } = flags;
  const text = isBatch || json || reporter === "github" ? undefined : textOptions();
  const jobs = files.map((file) => ({ file, flags, wantsPicture: svg !== undefined || report !== undefined, text }));
  const entries: Checked[] = [];
  const names = new Set<string>();
  if (svg !== undefined && isBatch) makeFolder(svg);
  await runJobs(jobs, flags.jobs ?? Infinity, (checked) => {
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
  const outcomes = new Set(entries.map(outcomeOf));
  process.exitCode = outcomes.has("unreadable")
    ? Exit.badInput
    : outcomes.has("failed")
      ? Exit.failed
      : outcomes.has("undecided")
        ? Exit.limit
        : Exit.ok;
  return entries;
}

/** Asks for the times of the files, which sees every way in which editors save, on every file system. */
async function watch(words: string[], flags: CheckFlags, isBatch: boolean): Promise<never> {
  // By level: each file that it depends on, with its stamp.
  const stamps = new Map<string, [string, string][]>();
  const outputs = [flags.report, flags.svg].flatMap((path) => (path === undefined ? [] : resolve(path)));
  for (let lastFault = ""; ; await sleep(WATCH_MS)) {
    try {
      const files = findFiles(words).filter((file) => !outputs.includes(resolve(file)));
      const changed = files.filter(
        (file) => stamps.get(file)?.some(([path, stamp]) => stampOf(path) !== stamp) ?? true,
      );
      if (changed.length === 0) continue;
      // A save during the check must still count, so what is known is stamped before it.
      const before = new Map(
        files
          .flatMap((file) => [file, ...(stamps.get(file) ?? []).map(([path]) => path)])
          .map((path) => [path, stampOf(path)]),
      );
      for (const file of changed) stamps.set(file, [[file, stampOf(file)]]);
      for (const { file, files: inputs } of await checkFiles(
        flags.report === undefined ? changed : files,
        flags,
        isBatch,
      )) {
        stamps.set(
          file,
          [file, ...inputs].map((path) => [path, before.get(path) ?? stampOf(path)]),
        );
      }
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
