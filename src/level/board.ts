/** The compiled level: one palette id a cell, the palette of tiles, and what is known of them without a scan. */

import { LevelError } from "./errors.js";
import { Frame } from "./frame.js";
import type { Amounts } from "./items.js";
import type { Cells } from "./symbol-grid.js";
import { Feature, FLOOR, MARKED, type Tile } from "./tile.js";

export interface Rules {
  readonly moves: 4 | 8;
  readonly diagonal: number;
  /** How many of the two cells beside a diagonal may be obstacles. */
  readonly cornerLimit: number;
  readonly breaks: number;
  readonly inventory: Amounts;
  readonly collect: "all" | readonly string[] | undefined;
}

const EDITS_KEPT = 1024;

export class Board extends Frame {
  /** Rises with every edit. */
  version = 0;
  /** The latest edits, oldest first, so that an index can be mended instead of rebuilt. */
  readonly edits: { cell: number; before: Tile; after: Tile }[] = [];
  private readonly idsByContent = new Map<string, number>();
  private readonly contentsById = new Map<number, string>();
  private readonly freeIds: number[] = [];
  private used: number[] | undefined;
  /** Whether any tile ever toggled. Until then only a start can clash with other tiles. */
  private mayToggle: boolean;

  constructor(
    frame: Frame,
    readonly rules: Rules,
    public cells: Cells,
    readonly tiles: Tile[],
    /** How many cells hold each palette id. */
    readonly counts: number[],
    /** In rising order, the cells whose tile is more than terrain. */
    readonly marked: number[],
  ) {
    super(frame.width, frame.height, frame.left, frame.top);
    this.mayToggle = tiles.some(({ toggles }) => toggles !== undefined);
  }

  tileAt(cell: number): Tile {
    return this.tiles[this.cells[cell]];
  }

  /** The palette ids that some cell holds. */
  get usedIds(): readonly number[] {
    if (this.used === undefined) {
      this.used = [];
      for (let id = 0; id < this.counts.length; id++) if (this.counts[id] > 0) this.used.push(id);
    }
    return this.used;
  }

  isMarked(cell: number): boolean {
    return (this.tileAt(cell).features & MARKED) !== 0;
  }

  /** The cells with any of these features, which must be among `MARKED`. */
  cellsWith(features: number): number[] {
    return this.marked.filter((cell) => this.tileAt(cell).features & features);
  }

  /** Replaces one cell's tile, or throws and changes nothing. */
  edit(cell: number, tile: Tile): void {
    const [old, id] = [this.cells[cell], this.idFor(tile)];
    this.assign(cell, id);
    this.remark([cell]);
    try {
      if (tile.features & (this.mayToggle ? MARKED : Feature.start)) checkBoard(this);
      this.version++;
      if (this.edits.push({ cell, before: this.tiles[old], after: this.tiles[id] }) > 2 * EDITS_KEPT)
        this.edits.splice(0, EDITS_KEPT);
    } catch (error) {
      this.assign(cell, old);
      this.remark([cell]);
      throw error;
    } finally {
      this.retireIfUnused(old);
      this.retireIfUnused(id);
    }
  }

  /** Replaces a tile unchecked, and leaves the marked cells to `remark`, so that many can share one sort. */
  put(cell: number, tile: Tile): void {
    const old = this.cells[cell];
    this.assign(cell, this.idFor(tile));
    this.retireIfUnused(old);
  }

  private assign(cell: number, id: number): void {
    if (this.counts[id]++ === 0) this.used = undefined;
    if (--this.counts[this.cells[cell]] === 0) this.used = undefined;
    this.cells[cell] = id;
  }

  /** Brings the list of marked cells up to date after `put` on these cells. */
  remark(cells: readonly number[]): void {
    const { marked } = this;
    if (cells.length === 1) {
      const [cell] = cells;
      const index = firstAtLeast(marked, cell);
      marked.splice(index, marked[index] === cell ? 1 : 0, ...(this.isMarked(cell) ? cells : []));
      return;
    }
    const all = Int32Array.from([...marked, ...cells]).sort();
    marked.length = 0;
    for (const cell of all) if (cell !== marked.at(-1) && this.isMarked(cell)) marked.push(cell);
  }

  private idFor(tile: Tile): number {
    // `meta` may be any object, so tiles that have it are never shared.
    const content = tile.spec.meta === undefined ? `${tile.teleport} ${JSON.stringify(tile.spec)}` : "";
    const known = this.idsByContent.get(content);
    if (known !== undefined) return known;
    const id = this.freeIds.pop() ?? this.tiles.length;
    if (id > 255 && this.cells instanceof Uint8Array) this.cells = new Uint32Array(this.cells);
    this.mayToggle ||= tile.toggles !== undefined;
    this.tiles[id] = tile;
    this.counts[id] = 0;
    this.contentsById.set(id, content);
    if (content !== "") this.idsByContent.set(content, id);
    return id;
  }

  /** Frees a slot that an edit made, so that endless edits do not grow the palette. */
  private retireIfUnused(id: number): void {
    const content = this.contentsById.get(id);
    if (content === undefined || this.counts[id] > 0) return;
    this.contentsById.delete(id);
    this.idsByContent.delete(content);
    this.tiles[id] = FLOOR;
    this.freeIds.push(id);
  }
}

function firstAtLeast(sorted: ArrayLike<number>, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The rules that concern several tiles at once. */
export function checkBoard(board: Board): void {
  let starts = 0;
  for (const id of board.usedIds) if (board.tiles[id].features & Feature.start) starts += board.counts[id];
  if (starts > 1) {
    const [first, second] = board.cellsWith(Feature.start);
    throw new LevelError(
      "several-starts",
      `The level has a start at ${board.label(first)} and another at ${board.label(second)}. Keep one of them.`,
    );
  }
  checkToggles(board, board.rules.inventory, "inventory");
}

export function checkToggles(board: Board, inventory: Amounts, place: string): void {
  const toggled = new Set<string | undefined>();
  for (const id of board.usedIds) if (board.tiles[id].toggles !== undefined) toggled.add(board.tiles[id].toggles);
  if (toggled.size === 0) return;
  for (const id of board.usedIds) {
    for (const field of ["gives", "spends", "toll"] as const) {
      const clash = board.tiles[id][field].find(([item]) => toggled.has(item));
      if (clash === undefined) continue;
      throw new LevelError(
        "bad-toggle",
        `"${clash[0]}" is toggled, so it cannot also be in the ${field} of the tile at ` +
          `${board.label(board.cells.indexOf(id))}. Give one of the two another name.`,
      );
    }
  }
  const excess = inventory.find(([item, count]) => count > 1 && toggled.has(item));
  if (excess !== undefined) {
    throw new LevelError("bad-toggle", `"${excess[0]}" is toggled, but ${place} holds ${excess[1]} of it. Use 0 or 1.`);
  }
}
