/** Checks one file, in the main thread or in a worker. */

import { checkAsync } from "../api/check.js";
import type { CheckProgress, CheckResult } from "../check/types.js";
import { LevelError } from "../level/errors.js";
import type { ProverName } from "../level/types.js";
import { type ReportEntry, renderCheck, renderSvg, type TextOptions } from "../render/index.js";
import { UsageError } from "./io.js";
import { type LevelFlags, loadLevel, Trace } from "./load.js";
import type { Planned } from "./plan.js";

export interface Job extends Planned {
  flags: LevelFlags & { verdictOnly?: boolean; prover?: ProverName; strict?: boolean };
  wantsPicture: boolean;
  /** Asks for the map and the verdict as text. */
  text?: TextOptions;
  /** Shared with the workers. Once its one number is set, every check ends with what is known. */
  stop: Int32Array;
}

export interface Checked extends ReportEntry {
  notes: string[];
  /** The files on which the result depends. */
  files: string[];
  code?: string;
  text?: string;
}

const SLICE_MS = 25;

/** It passes only if it is proved to have no warning either. */
function strictly(result: CheckResult): CheckResult {
  const isClean = !result.undone.includes("findings") && result.findings.every(({ waived }) => waived);
  return { ...result, passed: result.passed && isClean };
}

export default async function checkFile(
  { file, level: picked, doubts, flags, wantsPicture, text, stop }: Job,
  onProgress?: (progress: CheckProgress) => void,
): Promise<Checked> {
  const trace = new Trace();
  const { notes, files } = trace;
  try {
    const { level, query } = loadLevel(file, { level: picked, ...flags }, trace, doubts);
    const signal = {
      get aborted(): boolean {
        return Atomics.load(stop, 0) !== 0;
      },
    } as AbortSignal;
    const checked = await checkAsync(
      level,
      { ...query, verdictOnly: flags.verdictOnly, prover: flags.prover },
      { signal, onProgress, sliceMs: SLICE_MS },
    );
    const result = flags.strict ? strictly(checked) : checked;
    return {
      file,
      level: picked,
      result,
      strict: flags.strict,
      notes: [...notes].filter((note) => !result.findings.some(({ message }) => note.endsWith(message))),
      files,
      picture: wantsPicture ? renderSvg(level, result) : undefined,
      text: text && renderCheck(level, result, text),
    };
  } catch (error) {
    if (!(error instanceof LevelError || error instanceof UsageError)) throw error;
    const code = error instanceof LevelError ? error.code : "unreadable";
    return { file, level: picked, notes: [...notes], files, error: error.message, code };
  }
}
