/** Chooses a reader and returns its level document. */
import { PROBLEMS, readProblem } from "../judge/judge.js";
import { LevelError, show, suggest } from "../level/errors.js";
import { toText } from "../level/text.js";
import type { LevelDocument } from "../level/types.js";
import { readJson } from "./json.js";
import { readMovingAi } from "./moving-ai.js";
import { readYaml } from "./yaml.js";

export interface ParseOptions {
  /** One of {@link FORMATS}. Without it the file name decides, and then the content. A contest problem is never guessed. */
  format?: string;
  fileName?: string;
}

type Reader = (text: string) => LevelDocument;

/** A bare list is a map. */
function asDocument(value: unknown): LevelDocument {
  if (Array.isArray(value)) return { map: value };
  if (typeof value === "object" && value !== null) return value as LevelDocument;
  throw new LevelError(
    "bad-value",
    `The document must be an object with a map, but it is ${show(value)}. For a bare grid, use the format "grid".`,
  );
}

const READERS = new Map<string, Reader>([
  ["grid", (text) => ({ map: text })],
  ["json", (text) => asDocument(readJson(text))],
  ["yaml", (text) => asDocument(readYaml(text))],
  ["movingai", readMovingAi],
  ...PROBLEMS.map(({ name }): [string, Reader] => [name, (text) => readProblem(name, text)]),
]);

/** The names that `format` takes. */
export const FORMATS: readonly string[] = [...READERS.keys()];

const BY_EXTENSION = new Map([
  ["json", "json"],
  ["yaml", "yaml"],
  ["yml", "yaml"],
]);

function detectFormat(text: string, fileName = ""): string {
  const named = BY_EXTENSION.get(fileName.slice(fileName.lastIndexOf(".") + 1).toLowerCase());
  if (named !== undefined) return named;
  if (/^\s*type[ \t]+\w+\s+(height|width)[ \t]/.test(text)) return "movingai";
  if (/^\s*(\{\s*["}]|\[\s*["[\]])/.test(text)) return "json";
  return /(^|[{,] *)["']?(map|legend)["']?:(\s|$)/m.test(text) ? "yaml" : "grid";
}

/** Reads text or a file's bytes into a level document, which `createLevel` then validates. */
export function parseLevel(input: string | Uint8Array, options: ParseOptions = {}): LevelDocument {
  const text = toText(input);
  const name = String(options.format ?? detectFormat(text, options.fileName)).toLowerCase();
  const read = READERS.get(BY_EXTENSION.get(name) ?? name);
  if (read === undefined)
    throw new LevelError("unknown-format", `Unknown format ${show(name)}. ${suggest(name, FORMATS)}`);
  return read(text);
}
