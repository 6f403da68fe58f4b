/** Level document → Board. */

import { Board, checkBoard, type Rules } from "./board.js";
import { type Census, takeCensus } from "./census.js";
import { defaultTile, numberTile } from "./default-legend.js";
import { LevelError } from "./errors.js";
import { Frame } from "./frame.js";
import { readItems } from "./items.js";
import { countCodePoints } from "./map-text.js";
import { codePointOf, show } from "./phrases.js";
import { documentSchema, FORMAT_VERSION, tileSchema } from "./schema.js";
import { ASCII, readSymbolGrid, type SymbolGrid, symbolOf } from "./symbol-grid.js";
import { compileTile, FLOOR, MARKED, type Tile } from "./tile.js";
import type { LevelDocument, TileSpec } from "./types.js";
import { fieldName, validate } from "./validate.js";

const CORNER_LIMITS = { never: 0, one: 1, always: 2 } as const;
const [SPACE, HASH, DOT, ZERO, ONE] = [32, 35, 46, 48, 49];

export interface Compiled {
  board: Board;
  warnings: string[];
  /** The map's own symbol for a palette id, if it came from the map. */
  symbolOf(id: number): string | undefined;
  /** Compiles a validated tile, finding its teleport target on this map. */
  resolve(spec: TileSpec, place: string): Tile;
}

export function compileLevel(document: LevelDocument): Compiled {
  checkVersion(document?.format);
  validate(documentSchema, document, "");
  const grid = readSymbolGrid(document);
  const frame = new Frame(grid.width, grid.height, document.origin?.x ?? 0, document.origin?.y ?? 0);
  const [first, second] = commonIds(grid);
  const census = takeCensus(grid.cells, ASCII + grid.extra.length, first, second);
  const targets = new SymbolTargets(grid, census, frame);
  const resolve = (spec: TileSpec, place: string): Tile => compileTile(spec, place, targets.cellFor(spec, place));

  const tiles = readPalette(document, grid, census, frame, resolve);
  const isMarked = (cell: number): boolean => (tiles[grid.cells[cell]].features & MARKED) !== 0;
  const commonAreMarked = (tiles[first].features | tiles[second].features) & MARKED;
  const marked = commonAreMarked ? cellsWhere(frame, isMarked) : census.rare.filter(isMarked);
  const board = new Board(frame, readRules(document), grid.cells, tiles, [...census.counts], marked);
  if (document.cells !== undefined) {
    const cells = document.cells.map(({ x, y, ...spec }, index) => {
      const cell = frame.cellOf({ x, y }, `cells[${index}]`);
      board.put(cell, resolve(spec, `cells[${index}]`));
      return cell;
    });
    board.remark(cells);
  }
  checkBoard(board);
  const symbolCount = census.counts.length;
  return {
    board,
    warnings: grid.warnings,
    resolve,
    symbolOf: (id) => (id < symbolCount ? symbolOf(grid, id) : undefined),
  };
}

function checkVersion(format: unknown): void {
  if (typeof format !== "number" || !(format > FORMAT_VERSION)) return;
  throw new LevelError(
    "newer-format",
    `The level has format ${format}, and this Latchpath reads up to format ${FORMAT_VERSION}. Upgrade Latchpath.`,
  );
}

function readRules(document: LevelDocument): Rules {
  const { moves = 4, diagonal = Math.SQRT2, corners = "never", breaks = 0, collect } = document;
  const inventory = readItems(document.inventory, "inventory");
  const cornerLimit = CORNER_LIMITS[corners];
  return { moves, diagonal, cornerLimit, breaks, inventory, collect: Array.isArray(collect) ? [...collect] : collect };
}

function cellsWhere(frame: Frame, test: (cell: number) => boolean): number[] {
  const cells: number[] = [];
  for (let cell = 0; cell < frame.size; cell++) if (test(cell)) cells.push(cell);
  return cells;
}

/** Guesses the two most frequent ids from a sample. A wrong guess only slows the census. */
function commonIds({ cells }: SymbolGrid): [number, number] {
  const votes = new Map<number, number>();
  const samples = Math.min(256, cells.length >> 8);
  for (let sample = 0; sample < samples; sample++) {
    const id = cells[Math.floor(((sample * 0.6180339887) % 1) * cells.length)];
    votes.set(id, (votes.get(id) ?? 0) + 1);
  }
  const ranked = [...votes].filter(([, count]) => count > 2).sort((a, b) => b[1] - a[1]);
  const first = ranked[0]?.[0] ?? (cells[0] === ZERO ? ZERO : DOT);
  const usualPartner = { [DOT]: HASH, [SPACE]: HASH, [ZERO]: ONE, [ONE]: ZERO }[first] ?? DOT;
  return [first, ranked[1]?.[0] ?? usualPartner];
}

function readPalette(
  { legend = {} }: LevelDocument,
  grid: SymbolGrid,
  { counts }: Census,
  frame: Frame,
  resolve: Compiled["resolve"],
): Tile[] {
  for (const symbol of Object.keys(legend)) {
    // The schema passes over keys such as "constructor".
    if (symbol.length > 2) validate(tileSchema, legend[symbol], fieldName("legend", symbol));
    if (grid.kind !== "text" || countCodePoints(symbol) === 1) continue;
    throw new LevelError(
      "bad-value",
      `The legend symbol ${show(symbol)} is ${countCodePoints(symbol)} code points long, and a cell of a text map ` +
        "is one. Choose a single character, or write the map as a matrix of symbols.",
    );
  }
  const numeric = grid.kind === "numbers" || counts[ZERO] + counts[ONE] === frame.size;
  const tiles: Tile[] = new Array(counts.length).fill(FLOOR);
  const unknown: number[] = [];
  for (let id = 0; id < counts.length; id++) {
    if (counts[id] === 0) continue;
    const symbol = symbolOf(grid, id);
    const tile = Object.hasOwn(legend, symbol)
      ? resolve(legend[symbol], fieldName("legend", symbol))
      : (numeric ? numberTile : defaultTile)(symbol);
    if (tile === undefined) unknown.push(id);
    else tiles[id] = tile;
  }
  if (unknown.length === 0) return tiles;
  const strangers = new Set(unknown);
  throw unknownSymbol(
    grid,
    frame,
    grid.cells.findIndex((id) => strangers.has(id)),
  );
}

function unknownSymbol(grid: SymbolGrid, frame: Frame, cell: number): LevelError {
  const symbol = symbolOf(grid, grid.cells[cell]);
  const { source, width } = grid;
  const place = source
    ? `line ${source.line + Math.floor(cell / width)}, column ${source.column + (cell % width)} of its text, cell ${frame.label(cell)}`
    : `cell ${frame.label(cell)}`;
  const name = /^[\p{C}\p{Z}\p{M}]$/u.test(symbol)
    ? `invisible character ${codePointOf(symbol)}`
    : `symbol ${show(symbol)}`;
  let cure = "Add it to the legend, or replace it.";
  if (grid.kind === "numbers")
    cure = "In a matrix of numbers 0 is floor and 1 is wall; add other numbers to the legend.";
  else if (symbol === "0") {
    cure =
      "0 is floor and 1 is wall only in a map that holds nothing else; here 1 to 9 are checkpoints. " +
      'Define both "0" and "1" in the legend, or write "." and "#".';
  }
  return new LevelError("unknown-symbol", `Unknown ${name} in the map at ${place}. ${cure}`);
}

/** Where each symbol stands in the map as written, whatever replaces its tile later. */
class SymbolTargets {
  private readonly places = new Map<string, { count: number; cell: number }>();

  constructor(
    grid: SymbolGrid,
    { counts, rare }: Census,
    private readonly frame: Frame,
  ) {
    const cells = new Map<number, number>();
    for (const cell of rare) if (counts[grid.cells[cell]] === 1) cells.set(grid.cells[cell], cell);
    for (let id = 0; id < counts.length; id++) {
      const count = counts[id];
      if (count === 0) continue;
      this.places.set(symbolOf(grid, id), { count, cell: count > 1 ? -1 : (cells.get(id) ?? grid.cells.indexOf(id)) });
    }
  }

  cellFor({ teleport }: TileSpec, place: string): number {
    if (teleport === undefined) return -1;
    if (typeof teleport !== "string") return this.frame.cellOf(teleport, `${place}.teleport`);
    const { count, cell } = this.places.get(teleport) ?? { count: 0, cell: -1 };
    if (count === 1) return cell;
    throw new LevelError(
      "bad-teleport",
      `${place}.teleport names ${show(teleport)}, which stands ${count} times in the map. ` +
        "Use a symbol that stands once, or a point.",
    );
  }
}
