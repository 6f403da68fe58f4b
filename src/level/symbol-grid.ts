/** Reads any form of `map` into one small number a cell, before the legend gives the symbols a meaning. */
import { checkCellCount, LevelError, show } from "./errors.js";
import { countCodePoints, readTextRows } from "./map-text.js";

export type Cells = Uint8Array | Uint32Array;

export interface SymbolGrid {
  width: number;
  height: number;
  /** Ids below 128 are ASCII codes. */
  cells: Cells;
  /** The symbols of the ids from 128 on. */
  extra: string[];
  kind: "text" | "symbols" | "numbers";
  /** Where the top-left cell stood, if the map was one text. */
  source?: { line: number; column: number };
  warnings: string[];
}

export const ASCII = 128;
/** Strings up to this length stay in the young generation, which makes joining and encoding them 3× quicker. */
const CHUNK = 32_768;
const encoder = new TextEncoder();

export function symbolOf(grid: SymbolGrid, id: number): string {
  return id < ASCII ? String.fromCharCode(id) : grid.extra[id - ASCII];
}

export function readSymbolGrid(map: unknown): SymbolGrid {
  if (typeof map === "string") {
    const { rows, line, column, warnings } = readTextRows(map);
    return { ...readRows(rows), source: { line, column }, warnings };
  }
  if (!Array.isArray(map)) {
    throw new LevelError("bad-value", `map must be text, a list of rows, or a matrix, but it is ${show(map)}.`);
  }
  const isText = typeof map[0] === "string";
  for (let y = 0; y < map.length; y++) {
    if (isText ? typeof map[y] === "string" : Array.isArray(map[y])) continue;
    throw new LevelError(
      "bad-value",
      `Row ${y + 1} of the map is ${show(map[y])}. Write every row as a string in quotes, or every row as a list.`,
    );
  }
  if (map.length === 0 || map[0].length === 0) {
    throw new LevelError("empty-map", 'The map has no cell in its first row. Give it some, such as "@.>".');
  }
  return isText ? readRows(map) : readMatrix(map);
}

function checkRowLengths(rows: readonly { length: number }[], lengthOf: (y: number) => number): number {
  const width = lengthOf(0);
  checkCellCount(width, rows.length);
  for (let y = 1; y < rows.length; y++) {
    if (lengthOf(y) === width) continue;
    throw new LevelError(
      "ragged-map",
      `Row ${y + 1} of the map has ${lengthOf(y)} cells, but row 1 has ${width}. Make all rows equally long.`,
    );
  }
  return width;
}

function readRows(rows: readonly string[]): SymbolGrid {
  const ascii = readAsciiRows(rows);
  if (ascii !== undefined) return ascii;
  const width = checkRowLengths(rows, (y) => countCodePoints(rows[y]));
  const writer = new GridWriter(width, rows.length, "text");
  for (const row of rows) for (const symbol of row) writer.add(symbol);
  return writer.grid;
}

/** The common case: the bytes of the text are the ids, and the platform's encoder copies them. */
function readAsciiRows(rows: readonly string[]): SymbolGrid | undefined {
  const [width, height] = [rows[0].length, rows.length];
  for (const row of rows) if (row.length !== width) return undefined;
  checkCellCount(countCodePoints(rows[0]), height);
  const cells = new Uint8Array(width * height);
  const rowsPerChunk = Math.ceil(CHUNK / width);
  for (let y = 0; y < height; y += rowsPerChunk) {
    const text = rows.slice(y, y + rowsPerChunk).join("");
    const { read } = encoder.encodeInto(text, cells.subarray(y * width, y * width + text.length));
    if (read !== text.length) return undefined;
  }
  return { width, height, cells, extra: [], kind: "text", warnings: [] };
}

function readMatrix(rows: readonly (readonly unknown[])[]): SymbolGrid {
  const width = checkRowLengths(rows, (y) => rows[y].length);
  const writer = new GridWriter(width, rows.length, "numbers");
  for (let y = 0; y < rows.length; y++) {
    const row = rows[y];
    for (let x = 0; x < width; x++) {
      const symbol = row[x];
      if (typeof symbol === "string") writer.grid.kind = "symbols";
      else if (!Number.isFinite(symbol)) {
        throw new LevelError("bad-value", `map[${y}][${x}] must be a symbol or a number, but it is ${show(symbol)}.`);
      }
      writer.add(symbol as string | number);
    }
  }
  return writer.grid;
}

class GridWriter {
  readonly grid: SymbolGrid;
  private readonly ids = new Map<string | number, number>();
  private next = 0;

  constructor(width: number, height: number, kind: SymbolGrid["kind"]) {
    this.grid = { width, height, cells: new Uint8Array(width * height), extra: [], kind, warnings: [] };
  }

  add(symbol: string | number): void {
    const id = symbol === 0 || symbol === 1 ? 48 + symbol : (this.ids.get(symbol) ?? this.register(symbol));
    this.grid.cells[this.next++] = id;
  }

  private register(symbol: string | number): number {
    const text = String(symbol);
    const isAscii = text.length === 1 && text.charCodeAt(0) < ASCII;
    const id = this.ids.get(text) ?? (isAscii ? text.charCodeAt(0) : ASCII + this.grid.extra.push(text) - 1);
    if (id > 255 && this.grid.cells instanceof Uint8Array) this.grid.cells = new Uint32Array(this.grid.cells);
    this.ids.set(symbol, id).set(text, id);
    return id;
  }
}
