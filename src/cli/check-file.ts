/** Checks one file, in the main thread or in a worker. */
import { check } from "../api/check.js";
import { LevelError } from "../level/errors.js";
import { type ReportEntry, renderCheck, renderSvg, type TextOptions } from "../render/index.js";
import { UsageError } from "./io.js";
import { type LevelFlags, loadLevel } from "./load.js";

export interface Job {
  file: string;
  flags: LevelFlags & { verdictOnly?: boolean };
  wantsPicture: boolean;
  /** Asks for the map and the verdict as text. */
  text?: TextOptions;
}

export interface Checked extends ReportEntry {
  notes: string[];
  code?: string;
  text?: string;
}

export default function checkFile({ file, flags, wantsPicture, text }: Job): Checked {
  try {
    const { level, query, notes } = loadLevel(file, flags);
    const result = check(level, { ...query, verdictOnly: flags.verdictOnly });
    return {
      file,
      result,
      notes,
      picture: wantsPicture ? renderSvg(level, result) : undefined,
      text: text && renderCheck(level, result, text),
    };
  } catch (error) {
    if (!(error instanceof LevelError || error instanceof UsageError)) throw error;
    return { file, notes: [], error: error.message, code: error instanceof LevelError ? error.code : "unreadable" };
  }
}
