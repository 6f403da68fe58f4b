/** Writes a level as a document. */

import { dump } from "js-yaml";
import { createLevel } from "../api/level.js";
import { readTextRows } from "../level/map-text.js";
import type { LevelDocument } from "../level/types.js";
import { about, UsageError, warn } from "./io.js";
import { loadDocument, type ReadingFlags, Trace } from "./load.js";
import { tryStat } from "./look-up.js";
import { refuseInput, saveFile } from "./save.js";

export interface WritingFlags extends ReadingFlags {
  output?: string;
  force?: boolean;
}

export function refuseToReplace(path: string, force: boolean | undefined, inputs: readonly string[]): void {
  refuseInput(path, inputs);
  if (path !== "-" && !force && tryStat(path)?.isFile())
    throw new UsageError(`${path} exists already. Add --force to replace it, or choose another --output.`);
}

export function saveNew(path: string, content: string, force: boolean | undefined, inputs: readonly string[]): void {
  refuseToReplace(path, force, inputs);
  saveFile(path, content, inputs);
}

/** One line for each row and each tile. */
function toJson(value: unknown, depth = 2, indent = ""): string {
  if (depth === 0 || typeof value !== "object" || value === null || Object.keys(value).length === 0)
    return JSON.stringify(value);
  const lines = Object.entries(value).map(([key, entry]) => {
    const label = Array.isArray(value) ? "" : `${JSON.stringify(key)}: `;
    return `${indent}  ${label}${toJson(entry, key === "maps" && indent === "" ? 3 : depth - 1, `${indent}  `)}`;
  });
  return Array.isArray(value) ? `[\n${lines.join(",\n")}\n${indent}]` : `{\n${lines.join(",\n")}\n${indent}}`;
}

function toYaml(document: LevelDocument): string {
  return dump(document, { forceQuotes: true, quoteStyle: "double", lineWidth: -1, noRefs: true, skipInvalid: true });
}

const spell = (path: string, document: LevelDocument): string =>
  /\.ya?ml$/i.test(path) ? toYaml(document) : `${toJson(document)}\n`;

/** A `.txt` gets the bare rows, if they say all and read back as themselves. */
export function saveDocument(
  path: string,
  document: LevelDocument,
  force: boolean | undefined,
  inputs: readonly string[],
): void {
  const { format, map, ...rest } = document;
  const rows = /\.txt$/i.test(path) && Object.keys(rest).length === 0 && Array.isArray(map) ? map.join("\n") : "";
  saveNew(path, /^[#.@>$+*%a-z\n]+$/i.test(rows) ? `${rows}\n` : spell(path, document), force, inputs);
}

/** Tells the user what the reader has to say. */
export function readDocument(file: string, flags: ReadingFlags, trace: Trace): Promise<LevelDocument> {
  return about(file, (): LevelDocument => {
    try {
      const read = loadDocument(file, flags, trace);
      for (const warning of createLevel(read).warnings) trace.notes.add(warning);
      return { format: 1, ...read, ...(typeof read.map === "string" && { map: readTextRows(read.map).rows }) };
    } finally {
      for (const note of trace.notes) warn(note);
    }
  });
}

export async function runConvert(file: string, flags: WritingFlags): Promise<void> {
  const trace = new Trace();
  const { output = "-", force } = flags;
  saveNew(output, spell(output, await readDocument(file, flags, trace)), force, trace.files);
}
