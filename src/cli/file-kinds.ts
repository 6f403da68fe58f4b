/** What a file is, and whether one that turns up in a folder is a level at all. */

import { basename, extname, resolve, sep } from "node:path";
import { EDITOR_MARKS, editorOf } from "../formats/detect.js";
import { Fields } from "../formats/fields.js";
import { readJson } from "../formats/json.js";
import { readTiledFile } from "../formats/tiled/tilesets.js";
import { isWorldFile } from "../formats/tiled/world.js";
import { toText } from "../level/text.js";
import { isMappingName } from "./find-mapping.js";
import { peek, readInput } from "./io.js";

/** A "collection" may hold many levels. A "part" holds none, as a tileset or a template. */
type Kind = "map" | "world" | "collection" | "part" | "other";

const KINDS = new Map<string, Kind>([
  [".tmx", "map"],
  [".tmj", "map"],
  [".world", "world"],
  [".ldtk", "collection"],
  [".xsb", "collection"],
  [".sok", "collection"],
  [".slc", "collection"],
  [".tsx", "part"],
  [".tsj", "part"],
  [".tx", "part"],
  [".tj", "part"],
]);

const STAMP = "_\\d{4}-\\d\\d-\\d\\d_\\d\\d-\\d\\d-\\d\\d";
/** LDtk names a backup's folder by the time. Outside "backups", that follows the project's id. */
const LDTK_BACKUP = new RegExp(`/(backups/[^/]*|[\\da-f-]{36})${STAMP}[^/]*/[^/]+$|\\.backup\\.(ldtk|json)$`, "i");

/** What lies in most repositories under a level's extension. Any other file that cannot be read is reported. */
const PROJECT_FILES = [
  /^(package(-lock)?|[tj]sconfig(\..+)?|biome|deno|composer)\.json$/,
  /^pnpm-(lock|workspace)\.yaml$/,
  /^(readme|licen[cs]e|copying|credits|authors|changelog|cmakelists|requirements|robots)\.txt$/i,
  /\.([cm]?[jt]s|css)\.map$/,
];

/** Empty if it cannot be read. */
const textOf = (file: string): string => peek(() => toText(readInput(file))) ?? "";

function kindOfJson(file: string): Kind {
  const text = textOf(file);
  const root = EDITOR_MARKS.test(text) ? peek(() => readJson(text)) : undefined;
  const editor = editorOf(root);
  if (editor !== "tiled") return editor === "ldtk" ? "collection" : "other";
  const fields = new Fields(root, file);
  return isWorldFile(fields) ? "world" : fields.has("layers") ? "map" : "part";
}

/** Games keep all sorts of data as XML, in any encoding. The first tag tells, even if the rest is damaged. */
function kindOfXml(file: string): Kind {
  const text = textOf(file) || (peek(() => readInput(file).toString("latin1")) ?? "");
  const root = /<[^?!][^>]*>/.exec(text.replace(/<!--.*?(-->|$)/gs, ""))?.[0];
  if (root === undefined) return "other";
  if (root.startsWith("<SokobanLevels")) return "collection";
  return /^<map\s.*\b(orientation|tilewidth)\s*=/s.test(root) ? "map" : "part";
}

export function kindOf(file: string): Kind {
  const extension = extname(file).toLowerCase();
  if (extension === ".json") return kindOfJson(file);
  return extension === ".xml" ? kindOfXml(file) : (KINDS.get(extension) ?? "other");
}

export function isEditorsLevel(file: string): boolean {
  if (/\.(csv|tsv|ldtk)$/i.test(file)) return true;
  const kind = kindOf(file);
  return kind === "map" || kind === "world" || (kind === "collection" && /\.json$/i.test(file));
}

/** Tiled's rules.txt: paths of rule maps and of further lists, among comments and [filters]. */
function isRuleList(text: string): boolean {
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  const entries = lines.filter((line) => !/^(#|\/\/|\[.*\]$|$)/.test(line));
  return entries.length > 0 && entries.every((line) => /\.(tmx|tmj|json|xml|txt)$/i.test(line));
}

function layerNames(parent: Fields): string[] {
  return parent.list("layers", "layer").flatMap((layer) => [String(layer.get("name")), ...layerNames(layer)]);
}

/** An automapping rule has layers such as input_Ground and output2_Walls. */
function isRuleMap(text: string): boolean {
  const names = /["']output[^"'_]*_/i.test(text) ? (peek(() => layerNames(readTiledFile(text, "the map"))) ?? []) : [];
  return [/^input.*_/i, /^output.*_/i].every((pattern) => names.some((name) => pattern.test(name)));
}

/** False for mappings, tilesets, backups, automapping rules and a project's own files. What cannot be read may be a level. */
export function mayBeLevel(file: string): boolean {
  if (isMappingName(file) || PROJECT_FILES.some((name) => name.test(basename(file)))) return false;
  if (/\.txt$/i.test(file)) return !isRuleList(textOf(file));
  const kind = kindOf(file);
  if (kind === "collection") return !LDTK_BACKUP.test(resolve(file).replaceAll(sep, "/"));
  return kind === "map" ? !isRuleMap(textOf(file)) : kind !== "part";
}
