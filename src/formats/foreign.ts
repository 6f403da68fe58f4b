/** Formats that people try and that are not read. Each is named, since as a grid it would get advice that misleads. */

import { LevelError } from "../level/errors.js";

const EXPORT = "Write the grid to CSV or JSON with a script, or draw the level in Tiled or LDtk.";
const SAVE_MAP = "Name the map itself, saved as .tmx or .tmj.";

type Foreign = readonly [what: string, extensions: string, beginning: RegExp | undefined, cure: string];

// biome-ignore format: a table
const FOREIGN: readonly Foreign[] = [
  ["Godot's scenes and resources", "tscn escn scn tres", /^\[gd_(scene|resource)\s/, EXPORT],
  ["Unity's scenes and prefabs", "unity prefab", /^%YAML.*\s+%TAG !u! tag:unity3d/, EXPORT],
  ["Unreal's maps", "umap uasset", undefined, EXPORT],
  ["GameMaker's rooms", "yy yyp gmx", /^\{\s*("\$GMRoom"|"resourceType":\s*"GMRoom")/, EXPORT],
  ["RPG Maker's maps", "rxdata rvdata rvdata2 lmu", /^\{\s*"autoplayBgm"/, EXPORT],
  ["Ogmo's levels and projects", "ogmo oel oep", /^\{\s*"ogmoVersion"/, EXPORT],
  ["Defold's tile maps", "", /^tile_set: "/, EXPORT],
  ["PICO-8's cartridges", "p8", /^pico-8 cartridge/, EXPORT],
  ["PuzzleScript's games", "", /^OBJECTS\s*$[\s\S]*?^LEGEND\s*$/im, "Copy one level into a document, and give it a legend."],
  ["Tiled's Lua exports", "", /^return \{\s*version = "/, SAVE_MAP],
  ["Tiled's JavaScript exports", "", /^\(function\s*\(name,\s*data\)/, SAVE_MAP],
  ["Moving AI's scenarios", "scen", /^version [\d.]+\s+\d+\s+\S+\.map\s/, "Name the .map file, and give --from and --to."],
  ["Spreadsheets", "xlsx xlsm xls ods fods numbers", undefined, "Save the sheet as CSV."],
  ["Images", "png jpg jpeg gif bmp webp svg psd ase aseprite", /^(\ufffdPNG|GIF8[79]a|\ufffd{4}..(JFIF|Exif))/s, EXPORT],
  ["PDF, RTF and Word documents", "pdf rtf doc docx odt", /^(%PDF-\d|\{\\rtf\d)/, "Save the map as plain text."],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the signatures of zip and gzip
  ["Archives", "zip gz tgz tar 7z rar xz bz2 zst", /^(PK\x03\x04|\x1f\ufffd\x08)/, "Unpack it, and name the level inside."],
];

/** The extension is asked first, since a spreadsheet begins as an archive does. */
export function refuseForeign(text: string, fileName = ""): void {
  const extension = /\.(\w+)$/.exec(fileName)?.[1].toLowerCase();
  const head = text.slice(0, 65_536).trimStart();
  const foreign =
    FOREIGN.find(([, extensions]) => extensions.split(" ").some((known) => known === extension)) ??
    FOREIGN.find(([, , beginning]) => beginning?.test(head));
  if (foreign === undefined) return;
  const [what, , , cure] = foreign;
  throw new LevelError("unsupported", `${what} are not read. ${cure}`);
}
