/** The compiled level: one palette id a cell, the palette of tiles, and what is known of them without a scan. */

import { Frame } from "./frame.js";
import { firstAtLeast } from "./lists.js";
import type { Rulebook, Settings } from "./rulebook.js";
import type { Cells } from "./symbol-grid.js";
import { FLOOR, type Tile } from "./tile.js";

const EDITS_KEPT = 1024;
const PALETTES_KEPT = 4;

/** The tiles that are in use, and what was worked out from them. */
interface Palette {
  readonly ids: readonly number[];
  readonly tiles: readonly Tile[];
  readonly cache: Map<unknown, unknown>;
}

export type Change = (tile: Tile, cell: number) => void;

/** Cells and their new tiles: a map, or something that tells them without holding them all. */
export interface Changes {
  forEach(change: Change): void;
}

export class Board extends Frame {
  /** Rises with every edit. */
  version = 0;
  /** The latest edits, oldest first, so that an index can be mended instead of rebuilt. */
  readonly edits: { cell: number; before: Tile }[] = [];
  private readonly idsByContent = new Map<string | Tile, number>();
  private readonly contentsById = new Map<number, string | Tile>();
  private readonly freeIds: number[] = [];
  private current: Palette | undefined = undefined;
  /** A door that shuts and opens again brings an earlier one back. */
  private palettes: Palette[] = [];
  /** Right only once there is a palette. */
  private usedCount = 0;
  private readonly untilEdit = new Map<unknown, unknown>();
  private readonly forGood = new Map<unknown, unknown>();

  constructor(
    frame: Frame,
    readonly rules: Rulebook,
    readonly settings: Settings,
    public cells: Cells,
    readonly tiles: Tile[],
    /** How many cells hold each palette id. */
    readonly counts: number[],
    /** In rising order, the cells whose tile is more than ground and walls. */
    readonly marked: number[],
  ) {
    super(frame.width, frame.height, frame.left, frame.top, frame.atlas);
    this.geometry = frame.geometry ?? settings.geometryOf?.(frame);
  }

  /** What `make` returns, kept with the level until its next edit. */
  cached<Value>(make: (board: Board) => Value): Value {
    return keptIn(this.untilEdit, make, this);
  }

  /** The same for what depends only on which tiles are in use, and on the marked cells. It outlasts edits of ground and walls. */
  cachedByPalette<Value>(make: (board: Board) => Value): Value {
    return keptIn(this.palette.cache, make, this);
  }

  /** What `make` returns, kept for as long as the level. It has to follow `edits` itself. */
  kept<Value>(make: (board: Board) => Value): Value {
    return keptIn(this.forGood, make, this);
  }

  tileAt(cell: number): Tile {
    return this.tiles[this.cells[cell]];
  }

  private get palette(): Palette {
    this.current ??= this.findPalette();
    return this.current;
  }

  private findPalette(): Palette {
    const { counts, tiles, palettes } = this;
    const isInUse = ({ ids, tiles: used }: Palette): boolean =>
      ids.length === this.usedCount && ids.every((id, index) => counts[id] > 0 && tiles[id] === used[index]);
    const known = palettes.find(isInUse);
    if (known !== undefined) return known;
    const ids: number[] = [];
    for (let id = 0; id < counts.length; id++) if (counts[id] > 0) ids.push(id);
    this.usedCount = ids.length;
    if (palettes.unshift({ ids, tiles: ids.map((id) => tiles[id]), cache: new Map() }) > PALETTES_KEPT) palettes.pop();
    return palettes[0];
  }

  /** The palette ids that some cell holds. */
  get usedIds(): readonly number[] {
    return this.palette.ids;
  }

  isMarked(cell: number): boolean {
    return this.tileAt(cell).isMarked;
  }

  get usedTiles(): readonly Tile[] {
    return this.palette.tiles;
  }

  /** Names the first cell that holds a tile. */
  placeOf(tile: Tile): string {
    return this.label(this.cells.indexOf(this.usedIds.find((id) => this.tiles[id] === tile) as number));
  }

  /** The marked cells whose tile passes a test. */
  cellsWith(test: (tile: Tile) => boolean): number[] {
    return this.marked.filter((cell) => test(this.tileAt(cell)));
  }

  /** A copy in which some cells have other tiles. */
  with(changes: Changes): Board {
    const { rules, settings, cells, tiles, counts, marked } = this;
    const copy = new Board(this, rules, settings, cells.slice(), [...tiles], [...counts], [...marked]);
    const ids = new Map<Tile, number>();
    const remarked: number[] = [];
    changes.forEach((tile, cell) => {
      if (!ids.has(tile)) ids.set(tile, copy.addToPalette(tile));
      if (tile.isMarked || this.isMarked(cell)) remarked.push(cell);
      copy.assign(cell, ids.get(tile) as number);
    });
    copy.remark(remarked);
    return copy;
  }

  /** Replaces the tiles of some cells, in order, or throws and changes nothing. */
  edit(cells: readonly number[], tiles: readonly Tile[], isChecked = true): void {
    const olds = cells.map((cell, index) => {
      const old = this.cells[cell];
      this.assign(cell, this.idFor(tiles[index]));
      return old;
    });
    const ids = cells.map((cell) => this.cells[cell]);
    this.remark(cells);
    try {
      if (isChecked) this.check(ids);
      this.version += cells.length;
      if (this.untilEdit.size > 0) this.untilEdit.clear();
      for (let index = Math.max(0, cells.length - 2 * EDITS_KEPT); index < cells.length; index++)
        this.edits.push({ cell: cells[index], before: this.tiles[olds[index]] });
      if (this.edits.length > 2 * EDITS_KEPT) this.edits.splice(0, this.edits.length - EDITS_KEPT);
    } catch (error) {
      for (let index = cells.length - 1; index >= 0; index--) this.assign(cells[index], olds[index]);
      this.remark(cells);
      throw error;
    } finally {
      for (const id of olds) this.retireIfUnused(id);
      for (const id of ids) this.retireIfUnused(id);
    }
  }

  private check(ids: readonly number[]): void {
    for (const id of ids.length === 1 ? ids : new Set(ids)) {
      const tile = this.tiles[id];
      if (tile.isMarked || (tile.hasHooks && this.geometry !== undefined)) this.rules.checkBoard(this, tile);
    }
  }

  /** For a board that is made from another: edits those of the cells whose tile is no longer what it should be. */
  follow(changes: Changes): void {
    const stale = new Map<number, Tile>();
    changes.forEach((tile, cell) => {
      if (tile !== this.tileAt(cell)) stale.set(cell, tile);
    });
    if (stale.size > 0) this.edit([...stale.keys()], [...stale.values()], false);
  }

  /** Replaces a tile unchecked, and leaves the marked cells to `remark`, so that many can share one sort. */
  put(cell: number, tile: Tile): void {
    const old = this.cells[cell];
    this.assign(cell, this.idFor(tile));
    this.retireIfUnused(old);
  }

  private assign(cell: number, id: number): void {
    const old = this.cells[cell];
    const isNew = this.counts[id]++ === 0;
    const isGone = --this.counts[old] === 0;
    this.usedCount += Number(isNew) - Number(isGone);
    const isMarked = this.tiles[id].isMarked || this.tiles[old].isMarked;
    if (isMarked) this.palettes = [];
    if (isMarked || isNew || isGone) this.current = undefined;
    this.cells[cell] = id;
  }

  /** Brings the list of marked cells up to date after `put` on these cells. */
  remark(cells: readonly number[]): void {
    const { marked } = this;
    if (cells.length === 1) {
      const [cell] = cells;
      const index = firstAtLeast(marked, cell);
      const wasMarked = index < marked.length && marked[index] === cell;
      if (wasMarked && !this.isMarked(cell)) marked.splice(index, 1);
      if (!wasMarked && this.isMarked(cell)) marked.splice(index, 0, cell);
      return;
    }
    const all = Int32Array.from([...marked, ...cells.filter((cell) => this.isMarked(cell))]).sort();
    marked.length = 0;
    for (const cell of all) if (cell !== marked.at(-1) && this.isMarked(cell)) marked.push(cell);
  }

  private idFor(tile: Tile): number {
    const content = contentOf(tile);
    const known = this.idsByContent.get(content);
    if (known !== undefined) return known;
    const id = this.addToPalette(tile);
    this.contentsById.set(id, content);
    this.idsByContent.set(content, id);
    return id;
  }

  private addToPalette(tile: Tile): number {
    const id = this.freeIds.pop() ?? this.tiles.length;
    if (id > 255 && this.cells instanceof Uint8Array) this.cells = new Uint32Array(this.cells);
    this.tiles[id] = tile;
    this.counts[id] = 0;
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

const contents = new WeakMap<Tile, string>();

/** The same for tiles that are alike. `meta` may be any object, so a tile that has it is like no other. */
function contentOf(tile: Tile): string | Tile {
  const known = contents.get(tile);
  if (known !== undefined) return known;
  if (tile.forms.some(({ spec }) => spec.meta !== undefined)) return tile;
  contents.set(tile, `${tile.jump} ${JSON.stringify(tile.spec)}`);
  return contents.get(tile) as string;
}

function keptIn<Value>(cache: Map<unknown, unknown>, make: (board: Board) => Value, board: Board): Value {
  let value = cache.get(make) as Value | undefined;
  if (value === undefined) {
    value = make(board);
    cache.set(make, value);
  }
  return value;
}
