/** Chooses a reader and returns its level document. */
import { PROBLEMS, readOneCase } from "../judge/judge.js";
import { LevelError } from "../level/errors.js";
import { show, suggest } from "../level/phrases.js";
import { toText } from "../level/text.js";
import type { LevelDocument } from "../level/types.js";
import { csvScene, readCsv } from "./csv.js";
import { Fields } from "./fields.js";
import { readJson } from "./json.js";
import { readLdtk } from "./ldtk/read.js";
import { LinkedFiles, type Resolver } from "./linked.js";
import { readMovingAi } from "./moving-ai.js";
import { draftMapping } from "./scene/draft-mapping.js";
import { checkMapping, type Mapping } from "./scene/mapping.js";
import { Meanings } from "./scene/meaning.js";
import type { Scene } from "./scene/scene.js";
import { toDocument } from "./scene/to-document.js";
import { readTiled } from "./tiled/read.js";
import { readTiledFile } from "./tiled/tilesets.js";
import { readYaml } from "./yaml.js";

export interface ParseOptions {
  /** One of {@link FORMATS}. Without it the file name decides, and then the content. A contest problem is never guessed. */
  format?: string;
  fileName?: string;
  /** Reads the tilesets, templates and levels that an editor's file links to. */
  resolve?: Resolver;
  /** For Tiled, LDtk and CSV. A function is called only for those. */
  mapping?: Mapping | (() => Mapping | undefined);
  /** One level or world of an LDtk project. */
  level?: string;
  /** Makes exits of the things with this class, name or value of a property. */
  goal?: string;
  /** Hears what matched in an editor's file, and of everything doubtful. The document has the same in `meta.notes`. */
  onNote?: (note: string) => void;
}

/** The names that `format` takes. */
export const FORMATS: readonly string[] = [
  "grid",
  "json",
  "yaml",
  "csv",
  "tiled",
  "ldtk",
  "movingai",
  ...PROBLEMS.map(({ name }) => name),
];

const BY_EXTENSION = new Map(
  Object.entries({ json: "json tmj", yaml: "yaml yml", csv: "csv tsv", tiled: "tmx", ldtk: "ldtk ldtkl" }).flatMap(
    ([format, extensions]) => extensions.split(" ").map((extension) => [extension, format]),
  ),
);

function detectFormat(text: string, fileName = ""): string {
  const named = BY_EXTENSION.get(/\.(\w+)$/.exec(fileName)?.[1].toLowerCase() ?? "");
  if (named !== undefined) return named;
  if (/^\s*<(\?xml|!DOCTYPE|!--|(map|tileset)\s)/.test(text)) return "tiled";
  if (/^\s*type[ \t]+\w+\s+(height|width)[ \t]/.test(text)) return "movingai";
  if (/^\s*(\{\s*["}]|\[\s*["[\]])/.test(text)) return "json";
  if (/^\s*-?\d+ *[,;\t] *-?\d/.test(text) && !/[^-\d\s,;.]/.test(text)) return "csv";
  return /(^|[{,] *)["']?(map|legend)["']?:(\s|$)/m.test(text) ? "yaml" : "grid";
}

/** A bare list is a map. */
function asDocument(value: unknown): LevelDocument {
  if (Array.isArray(value)) return { map: value };
  if (typeof value === "object" && value !== null) return value as LevelDocument;
  throw new LevelError(
    "bad-value",
    `The document must be an object with a map, but it is ${show(value)}. For a bare grid, use the format "grid".`,
  );
}

/** Which editor wrote a JSON file, if one did. */
function editorOf(value: unknown): string | undefined {
  if (typeof value !== "object" || value === null || "map" in value) return undefined;
  if ("jsonVersion" in value || "layerInstances" in value || "__header__" in value) return "ldtk";
  return "tilewidth" in value || ("type" in value && ["world", "template"].includes(value.type as string))
    ? "tiled"
    : undefined;
}

/** A document, or a way to get the scene of an editor's file. */
function read(
  input: string | Uint8Array,
  options: ParseOptions,
): LevelDocument | ((mapping: Mapping | undefined) => Scene | LevelDocument) {
  const text = toText(input);
  const named = String(options.format ?? detectFormat(text, options.fileName)).toLowerCase();
  let format = BY_EXTENSION.get(named) ?? named;
  if (!FORMATS.includes(format))
    throw new LevelError("unknown-format", `Unknown format ${show(named)}. ${suggest(named, FORMATS)}`);
  if (text.trim() === "") throw new LevelError("empty-map", 'The input is empty. Give it a level, such as "@.>".');
  if (/^\s*```\w*\s/.test(text) && format !== "grid") {
    throw new LevelError("syntax", "Line 1 opens a Markdown code block. Remove the lines of backticks.");
  }
  const json = format === "json" || format === "ldtk" ? readJson(text) : undefined;
  format = editorOf(json) ?? format;
  if (options.level !== undefined && format !== "ldtk")
    throw new LevelError("unsupported", "Only an LDtk project has levels to pick from. Leave out the level.");
  const files = new LinkedFiles(options.resolve);
  if (format === "tiled")
    return () => readTiled(json === undefined ? readTiledFile(text, "the map") : new Fields(json, "the map"), files);
  if (format === "ldtk") {
    return (mapping) =>
      readLdtk(new Fields(json, "the project"), options.level, files, (thing) =>
        new Meanings(mapping ?? {}, []).recognises(thing),
      );
  }
  if (format === "csv") return (mapping) => (mapping === undefined ? { map: readCsv(text) } : csvScene(readCsv(text)));
  if (format === "grid") return { map: text };
  if (format === "movingai") return readMovingAi(text);
  return format === "json"
    ? asDocument(json)
    : format === "yaml"
      ? asDocument(readYaml(text))
      : readOneCase(format, text);
}

/** Reads text or a file's bytes into a level document, which `createLevel` then validates. */
export function parseLevel(input: string | Uint8Array, options: ParseOptions = {}): LevelDocument {
  const source = read(input, options);
  const given =
    typeof source !== "function"
      ? undefined
      : typeof options.mapping === "function"
        ? options.mapping()
        : options.mapping;
  const mapping = given === undefined ? undefined : checkMapping(given);
  const found = typeof source === "function" ? source(mapping) : source;
  if (typeof source !== "function" || "map" in found) {
    if (options.goal === undefined) return found as LevelDocument;
    throw new LevelError(
      "unsupported",
      'Only a file from Tiled or LDtk has things to name as the goal. Use "to" instead.',
    );
  }
  const { document, notes } = toDocument(found, mapping ?? {}, options.goal);
  for (const note of notes) options.onNote?.(note);
  return document;
}

/** Reads a mapping file, in YAML or JSON. */
export function parseMapping(input: string | Uint8Array): Mapping {
  return checkMapping(readYaml(toText(input)));
}

/** Lists what an editor's file holds, and writes a commented mapping to start from. */
export function inspectLevel(
  input: string | Uint8Array,
  options: ParseOptions = {},
): { contents: string[]; mapping: string } {
  const source = read(input, options);
  if (typeof source === "function") return draftMapping(source({}) as Scene);
  throw new LevelError("unsupported", "Only Tiled, LDtk and CSV files take a mapping. This one has a legend instead.");
}
