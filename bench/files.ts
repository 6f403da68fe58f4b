/** One map of ".", "#", "@" and ">" written in every format, and files that pass each stated limit. */
import { deflateSync } from "node:zlib";

export interface LevelFile {
  /** Its extension chooses the reader, unless `format` is given. */
  readonly name: string;
  readonly format?: string;
  /** Such a file has no start and no exit, so a query names them. */
  readonly isBare?: boolean;
  write(rows: readonly string[]): string;
}

const lines = (...parts: (string | readonly string[])[]): string => `${parts.flat().join("\n")}\n`;

/** Equal rows are spelt once, which makes the largest files quick to write. */
function spell(rows: readonly string[], symbols: Record<string, string>, between = ""): string[] {
  const spellRow = (row: string): string => Array.from(row, (symbol) => symbols[symbol] ?? symbols["."]).join(between);
  const spelt = new Map([...new Set(rows)].map((row) => [row, spellRow(row)]));
  return rows.map((row) => spelt.get(row) as string);
}

const BITS = { ".": "0", "#": "1" };
const TILES = { ".": "0", "#": "1", "@": "2", ">": "3" };
const CLASSES = ["wall", "start", "exit"];

function tmx(width: number, height: number, data: string, infinite = 0): string {
  return lines(
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<map orientation="orthogonal" width="${width}" height="${height}" tilewidth="8" tileheight="8" infinite="${infinite}">`,
    '<tileset firstgid="1" name="set" tilewidth="8" tileheight="8">',
    CLASSES.map((name, id) => `<tile id="${id}" type="${name}"/>`),
    `</tileset><layer name="main" width="${width}" height="${height}">${data}</layer></map>`,
  );
}

const tmxOf = (rows: readonly string[], data: string): string => tmx(rows[0].length, rows.length, data);
const packed = (bytes: Uint8Array | Uint32Array): string =>
  `<data encoding="base64" compression="zlib">${deflateSync(bytes).toString("base64")}</data>`;

export const FILES: Readonly<Record<string, LevelFile>> = {
  grid: { name: "level.txt", write: (rows) => lines(rows) },
  "JSON rows": { name: "level.json", write: (map) => JSON.stringify({ map }, undefined, 1) },
  "JSON emoji": {
    name: "level.json",
    write: (rows) =>
      JSON.stringify({
        map: spell(rows, { ".": "🟩", "#": "🧱", "@": "🐭", ">": "🧀" }),
        legend: { "🟩": {}, "🧱": { wall: true }, "🐭": { start: true }, "🧀": { exit: true } },
      }),
  },
  "JSON matrix": {
    name: "level.json",
    isBare: true,
    write: (rows) => `{"map": [[${spell(rows, BITS, ",").join("],\n[")}]]}`,
  },
  "YAML text": {
    name: "level.yaml",
    write: (rows) =>
      lines(
        "map: |",
        rows.map((row) => `  ${row}`),
      ),
  },
  "YAML rows": {
    name: "level.yml",
    write: (rows) =>
      lines(
        "map:",
        rows.map((row) => `  - "${row}"`),
      ),
  },
  "YAML matrix": {
    name: "level.yaml",
    isBare: true,
    write: (rows) =>
      lines(
        "map:",
        spell(rows, BITS, ", ").map((row) => `  - [${row}]`),
      ),
  },
  "YAML, a cell a line": {
    name: "level.yaml",
    isBare: true,
    write: (rows) =>
      lines(
        "map:",
        spell(rows, BITS, "\n  - ").map((row) => `- - ${row}`),
      ),
  },
  CSV: { name: "level.csv", isBare: true, write: (rows) => lines(spell(rows, BITS, ",")) },
  "Moving AI": {
    name: "level.map",
    isBare: true,
    write: (rows) =>
      lines(
        "type octile",
        `height ${rows.length}`,
        `width ${rows[0].length}`,
        "map",
        spell(rows, { ".": ".", "#": "T" }),
      ),
  },
  "Tiled XML, CSV": {
    name: "level.tmx",
    write: (rows) => tmxOf(rows, `<data encoding="csv">\n${spell(rows, TILES, ",").join(",\n")}\n</data>`),
  },
  "Tiled XML, zlib": {
    name: "level.tmx",
    write: (rows) =>
      tmxOf(rows, packed(new Uint32Array(Buffer.from(spell(rows, TILES).join("")).map((code) => code - 48)))),
  },
  "Tiled XML, elements": {
    name: "level.tmx",
    write: (rows) => {
      const elements = { ".": "<tile/>", "#": '<tile gid="1"/>', "@": '<tile gid="2"/>', ">": '<tile gid="3"/>' };
      return tmxOf(rows, lines("<data>", spell(rows, elements, "\n"), "</data>"));
    },
  },
  "Tiled JSON": {
    name: "level.tmj",
    write: (rows) =>
      JSON.stringify({
        height: rows.length,
        layers: [{ type: "tilelayer", name: "main", data: "DATA" }],
        tileheight: 8,
        tilesets: [{ firstgid: 1, name: "set", tiles: CLASSES.map((type, id) => ({ id, type })) }],
        tilewidth: 8,
        width: rows[0].length,
      }).replace('"DATA"', `[${spell(rows, TILES, ",").join(",\n")}]`),
  },
  LDtk: {
    name: "level.ldtk",
    write: (rows) => {
      const width = rows[0].length;
      const height = rows.length;
      const intGridValues = CLASSES.map((identifier, index) => ({ identifier, value: index + 1 }));
      const size = { __cWid: width, __cHei: height, __gridSize: 8 };
      const layer = { __identifier: "main", __type: "IntGrid", ...size, layerDefUid: 1, intGridCsv: "DATA" };
      return JSON.stringify({
        jsonVersion: "1.5.3",
        defs: { layers: [{ uid: 1, intGridValues }] },
        levels: [{ identifier: "Cave", pxWid: width * 8, pxHei: height * 8, layerInstances: [layer] }],
      }).replace('"DATA"', `[${spell(rows, TILES, ",").join(",\n")}]`);
    },
  },
  "boj-2206": {
    name: "input.txt",
    format: "boj-2206",
    write: (rows) => lines(`${rows.length} ${rows[0].length}`, spell(rows, BITS)),
  },
  "boj-14923": {
    name: "input.txt",
    format: "boj-14923",
    write: (rows) => {
      const size = `${rows.length} ${rows[0].length}`;
      return lines(size, "1 1", size, spell(rows, BITS, " "));
    },
  },
  "leetcode-1293": {
    name: "input.txt",
    format: "leetcode-1293",
    write: (rows) => lines(`[[${spell(rows, BITS, ",").join("],[")}]]`, "1"),
  },
};

export interface OversizedFile extends Pick<LevelFile, "name" | "format"> {
  write(): string;
}

const MB = 2 ** 20;
const SIDE = 4097;
const file = (name: string, write: () => string, format?: string): OversizedFile => ({ name, write, format });
const floor = (side: number, symbol = "."): string => `${symbol.repeat(side)}\n`.repeat(side);
const chunk = (at: number): string => `<chunk x="${at}" y="${at}" width="1" height="1">1</chunk>`;

function withTooManyCells({ name, format, write }: LevelFile): OversizedFile {
  return file(name, () => write(new Array(SIDE).fill(".".repeat(SIDE))), format);
}

export const OVERSIZED: Readonly<Record<string, Record<string, OversizedFile>>> = {
  "4097×4097 cells": Object.fromEntries(Object.entries(FILES).map(([kind, level]) => [kind, withTooManyCells(level)])),
  "far too many cells": {
    "a grid of 250 MB": file("level.txt", () => floor(16_000)),
    "a grid of one row": file("level.txt", () => ".".repeat(200 * MB)),
    "a grid of one column": file("level.txt", () => ".\n".repeat(100 * MB)),
    "JSON rows": file("level.json", () => JSON.stringify({ map: floor(16_000).trim().split("\n") })),
    "JSON text": file("level.json", () => JSON.stringify({ map: floor(16_000) })),
    "a JSON matrix": file("level.json", () => `[${`[${"0,".repeat(10_000)}0],`.repeat(10_000)}[]]`),
    "YAML text": file("level.yaml", () => `map: |\n${`  ${".".repeat(16_000)}\n`.repeat(16_000)}`),
    CSV: file("level.csv", () => floor(11_000, "0,")),
    "Moving AI": file("level.map", () => `type octile\nheight 16000\nwidth 16000\nmap\n${floor(16_000)}`),
    "a Tiled header": file("level.tmx", () => tmx(100_000, 100_000, "")),
    "a contest's header": file("input.txt", () => "100000 100000\n", "boj-2206"),
    "a contest's rows": file("input.txt", () => floor(10_000), "aoc-2019-18"),
  },
  bytes: { "257 MB": file("level.txt", () => `@>${" ".repeat(257 * MB)}`) },
  nesting: {
    JSON: file("level.json", () => `{"map": "@>", "meta": ${"[".repeat(MB)}${"]".repeat(MB)}}`),
    "YAML lists": file("level.yaml", () => `map: "@>"\nmeta: ${"[\n ".repeat(MB)}`),
    "YAML objects": file("level.yaml", () => `map: "@>"\nmeta: ${"{a: ".repeat(MB)}`),
    "YAML blocks": file("level.yaml", () =>
      lines(Array.from({ length: 3000 }, (_, depth) => `${" ".repeat(depth)}a:`)),
    ),
    XML: file("level.tmx", () => tmx(1, 1, "<group>".repeat(MB))),
  },
  decompression: {
    "1 GB in a small layer": file("level.tmx", () => tmx(9, 9, packed(new Uint8Array(1024 * MB)))),
    "1 GB in the largest layer": file("level.tmx", () => tmx(4096, 4096, packed(new Uint8Array(1024 * MB)))),
    "many large layers": file("level.tmx", () =>
      tmx(4096, 4096, new Array(20).fill(packed(new Uint8Array(64 * MB))).join("</layer><layer>")),
    ),
  },
  "YAML aliases": {
    "nine of nine of nine": file("level.yaml", () => {
      const tiers = Array.from({ length: 12 }, (_, tier) => `  - &t${tier + 1} [${`*t${tier},`.repeat(9)}]`);
      return lines('map: "@>"', "meta:", "  - &t0 ha", tiers);
    }),
    "one row, often": file("level.yaml", () => `map:\n- &row "${".".repeat(MB)}"\n${"- *row\n".repeat(4000)}`),
    "a great many": file("level.yaml", () => `map: &map "@>"\nmeta:\n${"- *map\n".repeat(17_000_000)}`),
  },
  "parts far apart": {
    "Tiled chunks": file("level.tmx", () => tmx(1, 1, `<data encoding="csv">${chunk(-1e6)}${chunk(1e6)}</data>`, 1)),
    "LDtk levels": file("level.ldtk", () => {
      const levels = [0, 1e7].map((at) => ({ worldX: at, worldY: at, pxWid: 16, pxHei: 16, layerInstances: [] }));
      return JSON.stringify({ jsonVersion: "1.5.3", defs: {}, levels });
    }),
  },
};
