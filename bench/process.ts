/** Runs Node as a process of its own, and measures it. */
import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { once } from "./measure.js";

export const MAIN = "dist/cli/main.cjs";

/** In kB. On Linux `maxRSS` is inherited from the parent process, so the kernel's own record is read instead. */
const REPORT_PEAK = `data:text/javascript,import fs from "node:fs"; process.on("exit", () => console.error(${
  process.platform === "linux"
    ? 'fs.readFileSync("/proc/self/status", "utf8").match(/VmHWM:\\s*(\\d+)/)[1]'
    : "process.resourceUsage().maxRSS"
}))`;

/** Settings such as extra certificates slow every start of Node, so the environment is empty. */
export function runNode(words: readonly string[], input = ""): SpawnSyncReturns<string> {
  return spawnSync(process.execPath, words, { input, env: {}, encoding: "utf8", maxBuffer: 2 ** 30, timeout: 120_000 });
}

export type Measured = SpawnSyncReturns<string> & { ms: number; peakMb: number };

export function measureNode(words: readonly string[], input = ""): Measured {
  const { ms, answer } = once(() => runNode(["--import", REPORT_PEAK, ...words], input));
  return { ...answer, ms, peakMb: Number(/\d+(?=\s*$)/.exec(answer.stderr)?.[0]) / 1024 };
}

export function inScratchFolder(work: (folder: string) => void): void {
  const folder = mkdtempSync(join(tmpdir(), "latchpath-"));
  try {
    work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
