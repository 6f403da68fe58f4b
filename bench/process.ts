/** Runs Node as a process of its own, and measures it. */
import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { once } from "./measure.js";

export const MAIN = "dist/cli/main.cjs";

/** In kB. On Linux `maxRSS` is inherited from the parent process, so the kernel's own record is read instead. */
const OWN_PEAK =
  process.platform === "linux"
    ? 'fs.readFileSync("/proc/self/status", "utf8").match(/VmHWM:\\s*(\\d+)/)[1]'
    : "process.resourceUsage().maxRSS";

/** A worker of `check` inherits this module, and is ended by a signal. Each process adds a line to the file. */
function reportingPeakTo(file: string): string {
  const source = `import fs from "node:fs";
    if (process.send) process.on("SIGTERM", () => process.exit());
    process.on("exit", () => fs.appendFileSync(${JSON.stringify(file)}, ${OWN_PEAK} + "\\n"));`;
  return `data:text/javascript,${encodeURIComponent(source)}`;
}

/** Settings such as extra certificates slow every start of Node, so the environment is empty. */
export function runNode(words: readonly string[], input = ""): SpawnSyncReturns<string> {
  return spawnSync(process.execPath, words, { input, env: {}, encoding: "utf8", maxBuffer: 2 ** 30, timeout: 120_000 });
}

export type Measured = SpawnSyncReturns<string> & { ms: number; peakMb: number };

/** The peak is the sum of those of the process and its workers. */
export function measureNode(words: readonly string[], input = ""): Measured {
  return inScratchFolder((folder) => {
    const file = join(folder, "peaks");
    writeFileSync(file, "");
    const { ms, answer } = once(() => runNode(["--import", reportingPeakTo(file), ...words], input));
    const peaks = readFileSync(file, "utf8").split("\n").map(Number);
    return { ...answer, ms, peakMb: peaks.reduce((sum, peak) => sum + peak) / 1024 };
  });
}

export function inScratchFolder<Result>(work: (folder: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), "latchpath-"));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
