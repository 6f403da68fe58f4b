/**
 * The level as a walker of n×n cells meets it: a second board, on which a cell is a wall unless all n×n from there can be
 * entered, and costs as much as the dearest of them. The level keeps it, and it follows the level's edits.
 */

import type { Task } from "../../game/task.js";
import type { Board, Change } from "../../level/board.js";
import { keepAmongFew } from "../../level/lists.js";
import type { Tile } from "../../level/tile.js";
import type { TileSpec } from "../../level/types.js";
import { runToEnd, threshold } from "../scheduler/index.js";
import type { CompiledTask } from "./compiled-task.js";
import { KeptGrid, keptFor } from "./kept-grid.js";
import type { Passability } from "./passability.js";

const MOST_SIZES = 8;
/** The first copy is made so many rows at a time, or as many as the walker is high, so that it needs little besides. */
const BAND_ROWS = threshold("rows in a band of a body", 32, [1, 2]);
const WALL: TileSpec = { wall: true, unbreakable: true };

/** By size. */
const keptBodies = (): Map<string, Body[]> => new Map();

/** Raises each price to the one `offset` further on. Past the end is a wall. */
function raise(prices: Float64Array, offset: number): void {
  for (let at = offset; at < prices.length; at++)
    if (prices[at] > prices[at - offset]) prices[at - offset] = prices[at];
  prices.fill(Infinity, -offset);
}

class Body extends KeptGrid {
  readonly met: Board;
  private readonly tiles = new WeakMap<Tile, Map<number, Tile>>();
  private prices = new Float64Array(0);

  constructor(
    board: Board,
    passability: Passability,
    private readonly size: number,
  ) {
    super(board, passability);
    runToEnd(this.grid.readTraits());
    const { width, height } = board;
    const rows = Math.max(size, BAND_ROWS.value);
    this.met = board.with({
      forEach: (change) => {
        const changeIfOther: Change = (tile, cell) => tile !== board.tileAt(cell) && change(tile, cell);
        for (let top = 0; top < height; top += rows)
          this.meetBox(0, top, width, Math.min(height, top + rows), changeIfOther);
      },
    });
  }

  protected override noteEdits(_changed: readonly number[], _isEasier: boolean, edited: readonly number[]): void {
    const { size, board } = this;
    for (const cell of edited) {
      const y = Math.floor(cell / board.width);
      const x = cell - y * board.width;
      const left = Math.max(0, x + 1 - size);
      const top = Math.max(0, y + 1 - size);
      this.met.follow({ forEach: (change) => this.meetBox(left, top, x + 1, y + 1, change) });
    }
  }

  /** Tells what the walker meets on each cell of a box. `right` and `bottom` lie just outside. */
  private meetBox(left: number, top: number, right: number, bottom: number, change: Change): void {
    const { board } = this;
    const size = Math.min(this.size, Math.max(board.width, board.height) + 1);
    const pitch = Math.min(right + size - 1, board.width + 1) - left;
    const rows = Math.min(bottom + size - 1, board.height + 1) - top;
    if (this.prices.length < pitch * rows) this.prices = new Float64Array(pitch * rows);
    const prices = this.prices.subarray(0, pitch * rows).fill(Infinity);
    for (let y = top; y < Math.min(top + rows, board.height); y++)
      this.readPrices(y * board.width + left, prices.subarray((y - top) * pitch), Math.min(pitch, board.width - left));
    // Each pass makes a price the dearest of up to twice as many cells. A row that ends at the map's edge ends in a wall.
    for (const stride of [1, pitch]) {
      for (let covered = 1; covered < size; covered += Math.min(covered, size - covered))
        raise(prices, Math.min(covered, size - covered) * stride);
    }
    for (let y = top; y < bottom; y++)
      this.meetRow(y * board.width + left, prices.subarray((y - top) * pitch), right - left, change);
  }

  private readPrices(first: number, prices: Float64Array, count: number): void {
    const { board, grid } = this;
    for (let at = 0; at < count; at++)
      if (grid.isPassable(first + at)) prices[at] = board.tileAt(first + at).statedCost;
  }

  private meetRow(first: number, prices: Float64Array, count: number, change: Change): void {
    for (let at = 0; at < count; at++) change(this.meet(this.board.tileAt(first + at), prices[at]), first + at);
  }

  /** What hooks do on a tile is settled by its price, so only its ground and its part in the goal are left. */
  private meet(tile: Tile, cost: number): Tile {
    if (!tile.hasHooks && (cost === tile.statedCost || (cost === Infinity && tile.isSolid))) return tile;
    const byCost = this.tiles.get(tile) ?? new Map<number, Tile>();
    if (!byCost.has(cost)) {
      const { enter, leave, platform, teleport, exit } = tile.spec;
      const ground = tile.hasHooks ? { enter, leave, platform, teleport, exit, obstacle: tile.isObstacle } : tile.spec;
      const spec = cost === Infinity ? WALL : { ...ground, cost, meta: undefined };
      byCost.set(
        cost,
        this.board.rules.compileTile(spec, "size", () => tile.jump),
      );
      this.tiles.set(tile, byCost);
    }
    return byCost.get(cost) as Tile;
  }
}

/** An avoided cell counts wherever the body covers it, by as much as it is dearer than the dearest there. */
function spreadAvoided({ board, avoid }: CompiledTask, met: Board, size: number): Task["avoid"] {
  if (avoid === undefined) return undefined;
  const { width } = board;
  const spread = new Map<number, number>();
  for (const [cell, extra] of avoid) {
    const price = board.tileAt(cell).statedCost + extra;
    for (let end = cell; end >= 0 && end > cell - size * width; end -= width) {
      for (let place = end - Math.min(size - 1, cell % width); place <= end; place++) {
        const more = price - met.tileAt(place).statedCost;
        if (more > (spread.get(place) ?? 0)) spread.set(place, more);
      }
    }
  }
  return spread;
}

/** The task's walker is plain. */
export function withBody(task: CompiledTask, size: number): Task {
  const { source, board, passability } = task;
  const bodies = keepAmongFew(board.kept(keptBodies), `${size}`, MOST_SIZES, () => []);
  const body = keptFor(bodies, passability, () => new Body(board, passability, size));
  const resumed = source.resumed && { ...source.resumed, blocks: undefined, filled: undefined };
  return { ...source, board: body.met, resumed, avoid: spreadAvoided(task, body.met, size) };
}
