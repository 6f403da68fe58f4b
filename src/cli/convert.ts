/** The commands that write a file for a level: its document, and its mapping. */

import { stringify } from "yaml";
import { createLevel } from "../api/level.js";
import { inspectLevel } from "../formats/index.js";
import { readTextRows } from "../level/map-text.js";
import type { LevelDocument } from "../level/types.js";
import { printable } from "../render/words.js";
import { about, print, printError, UsageError, warn } from "./io.js";
import { loadDocument, mappingPaths, parseOptions, type ReadingFlags, readLevelFile, Trace } from "./load.js";
import { saveFile } from "./save.js";
import { tryStat } from "./stamps.js";

export interface WritingFlags extends ReadingFlags {
  output?: string;
  force?: boolean;
}

function saveNew(path: string, content: string, force: boolean | undefined, inputs: readonly string[]): void {
  if (path !== "-" && !force && tryStat(path)?.isFile())
    throw new UsageError(`${path} exists already. Add --force to replace it, or choose another --output.`);
  saveFile(path, content, inputs);
}

/** One line for each row and each tile. */
function toJson(document: LevelDocument): string {
  const inner = (value: unknown): string => {
    if (typeof value !== "object" || value === null || Object.keys(value).length === 0) return JSON.stringify(value);
    const lines = Object.entries(value).map(
      ([key, entry]) => `    ${Array.isArray(value) ? "" : `${JSON.stringify(key)}: `}${JSON.stringify(entry)}`,
    );
    return `${Array.isArray(value) ? "[" : "{"}\n${lines.join(",\n")}\n  ${Array.isArray(value) ? "]" : "}"}`;
  };
  return `{\n${Object.entries(document)
    .map(([key, value]) => `  ${JSON.stringify(key)}: ${inner(value)}`)
    .join(",\n")}\n}\n`;
}

export async function runConvert(file: string, flags: WritingFlags): Promise<void> {
  const trace = new Trace();
  const document = await about(file, () => {
    try {
      const read = loadDocument(file, flags, trace);
      trace.notes.push(...createLevel(read).warnings);
      return { format: 1, ...read, map: typeof read.map === "string" ? readTextRows(read.map).rows : read.map };
    } finally {
      for (const note of trace.notes) warn(note);
    }
  });
  const { output = "-", force } = flags;
  const text = /\.ya?ml$/i.test(output)
    ? stringify(document, {
        defaultStringType: "QUOTE_DOUBLE",
        defaultKeyType: "PLAIN",
        lineWidth: 0,
        aliasDuplicateObjects: false,
      })
    : toJson(document);
  saveNew(output, text, force, trace.files);
}

export async function runInit(file: string, flags: WritingFlags): Promise<void> {
  const trace = new Trace();
  const { contents, mapping } = await about(file, () =>
    inspectLevel(readLevelFile(file, flags), parseOptions(file, flags, trace)),
  );
  const output = flags.output ?? (file === "-" ? "-" : mappingPaths(file)[0]);
  (output === "-" ? printError : print)(`${contents.map(printable).join("\n")}\n`);
  saveNew(output, mapping, flags.force, trace.files);
  if (output !== "-") warn(`Wrote ${output}. Fill in its rules, and then run solve or check.`);
}
