/**
 * A graph of the cells at which a best 8-way route may have to turn (after Uras, Koenig and Hernández).
 *
 * Idea. Call a walk *plain* if it goes diagonally and then straight along one side of that diagonal. A cell is a
 * subgoal unless every other turn on it can be cut short, or swapped so that the diagonal comes first. An edge is a
 * plain walk from a subgoal to the first one that it meets.
 *
 * Preconditions. All cells cost the same and every move can be undone. Any rule for corners will do, since the test
 * reads the moves themselves.
 *
 * Why it is exact. Swap the moves of a best route until no diagonal can come earlier. Every turn that is left and is
 * not plain lies on a subgoal, so the route is a chain of plain walks between subgoals.
 */
import { DX, DY, directionOf } from "../../level/directions.js";
import type { MoveGrid } from "../grid/moves.js";
import type { Meter, Work } from "../meter.js";
import { allocate } from "../tables/arrays.js";

export const LONGEST_SIDE = 32_767;
/** Past this many for each cell, the graph would be larger than the map deserves. */
const MOST_EDGES_A_CELL = 4;

/** A turn from `before` to `after` can be avoided if the moves `first` and then `second` (or none) are legal. */
const TURNS: { before: number; after: number; first: number; second: number }[] = [];
for (let before = 0; before < 8; before++) {
  for (let after = 0; after < 8; after++) {
    const [dx, dy] = [DX[before] + DX[after], DY[before] + DY[after]];
    const product = DX[before] * DX[after] + DY[before] * DY[after];
    const straight = directionOf(dx / 2, dy / 2);
    if (before < 4 && after >= 4 && product === 1) TURNS.push({ before, after, first: after, second: before });
    else if (product === 0 && before < 4) TURNS.push({ before, after, first: directionOf(dx, dy), second: -1 });
    else if (product === 0) TURNS.push({ before, after, first: straight, second: straight });
  }
}

/** The lengths of a walk in one word: straight moves, plus diagonal ones times 2¹⁶. */
const DIAGONAL = 1 << 16;

export class Subgoals {
  count = 0;
  /** By cell: its number plus 1, or 0. */
  readonly numbers: Int32Array;
  cells = new Int32Array(0);
  /** Where each subgoal's edges begin. An edge is a subgoal and the lengths of the walk. */
  firstEdges = new Int32Array(0);
  edges = new Int32Array(0);
  /** By `cell * 4 + direction`: the straight moves to the next subgoal, or 0 if there is none. */
  private readonly runs: Uint16Array;

  /** Every cell of the grid is linked. */
  constructor(
    readonly grid: MoveGrid,
    private readonly meter: Meter,
  ) {
    this.numbers = allocate(Int32Array, grid.board.size, meter);
    this.runs = allocate(Uint16Array, grid.board.size * 4, meter);
  }

  costOf(lengths: number): number {
    const { most, factors } = this.grid.prices;
    return ((lengths & 0xffff) + (lengths >> 16) * factors[4]) * most;
  }

  /** False if the graph is too dense to keep. */
  *build(): Work<boolean> {
    const { size } = this.grid.board;
    const found: number[] = [];
    yield* inSlices(size, (cell) => {
      if (this.isSubgoal(cell)) this.numbers[cell] = found.push(cell);
    });
    this.count = found.length;
    this.cells = allocate(Int32Array, found.length, this.meter);
    this.cells.set(found);
    yield* inSlices(size, (cell) => {
      this.measureRun(cell, 0);
      this.measureRun(cell, 2);
      this.measureRun(size - 1 - cell, 1);
      this.measureRun(size - 1 - cell, 3);
    });
    const firsts = [0];
    const edges: number[] = [];
    for (let subgoal = 0; subgoal < this.count; subgoal++) {
      this.scan(this.cells[subgoal], edges);
      firsts.push(edges.length);
      if (edges.length > size * MOST_EDGES_A_CELL * 4) return false;
      if (subgoal % 256 === 0) yield;
    }
    yield* this.keepNeeded(firsts, edges);
    return this.edges.length <= size * MOST_EDGES_A_CELL * 2;
  }

  private isSubgoal(cell: number): boolean {
    const { out, offsets } = this.grid;
    const ways = out[cell];
    // Most cells are rock, or lie in the open with all their neighbours.
    if (
      ways === 0 ||
      (ways === 255 && (out[cell - 1] & out[cell + 1] & out[cell + offsets[0]] & out[cell + offsets[1]]) === 255)
    )
      return false;
    for (const { before, after, first, second } of TURNS) {
      if (((ways >> (before ^ 1)) & (ways >> after) & 1) === 0) continue;
      const from = cell - offsets[before];
      if (((out[from] >> first) & 1) === 0 || (second >= 0 && ((out[from + offsets[first]] >> second) & 1) === 0))
        return true;
    }
    return false;
  }

  private measureRun(cell: number, direction: number): void {
    if (((this.grid.out[cell] >> direction) & 1) === 0) return;
    const next = cell + this.grid.offsets[direction];
    const onward = this.runs[next * 4 + direction];
    this.runs[cell * 4 + direction] = this.numbers[next] !== 0 ? 1 : onward === 0 ? 0 : onward + 1;
  }

  /** Appends an edge for each plain walk from a cell to the first subgoal on it. */
  scan(from: number, edges: number[]): void {
    const { out, offsets } = this.grid;
    for (let direction = 0; direction < 4; direction++) this.scanStraight(from, direction, 0, edges);
    for (let direction = 4; direction < 8; direction++) {
      const vertical = DY[direction] < 0 ? 0 : 1;
      const horizontal = DX[direction] < 0 ? 2 : 3;
      for (let cell = from, lengths = DIAGONAL; (out[cell] >> direction) & 1; lengths += DIAGONAL) {
        cell += offsets[direction];
        if (this.numbers[cell] !== 0) {
          edges.push(this.numbers[cell] - 1, lengths);
          break;
        }
        this.scanStraight(cell, vertical, lengths, edges);
        this.scanStraight(cell, horizontal, lengths, edges);
      }
    }
  }

  private scanStraight(cell: number, direction: number, lengths: number, edges: number[]): void {
    const run = this.runs[cell * 4 + direction];
    if (run !== 0) edges.push(this.numbers[cell + run * this.grid.offsets[direction]] - 1, lengths + run);
  }

  /** Drops each edge that two shorter ones add up to. */
  private *keepNeeded(firsts: readonly number[], edges: readonly number[]): Work<void> {
    const kept: number[] = [];
    const direct = new Int32Array(this.count);
    this.firstEdges = allocate(Int32Array, this.count + 1, this.meter);
    const reduce = (subgoal: number): void => {
      const from = firsts[subgoal];
      const to = firsts[subgoal + 1];
      for (let edge = from; edge < to; edge += 2) direct[edges[edge]] = edges[edge + 1];
      for (let edge = from; edge < to; edge += 2) {
        for (let onward = firsts[edges[edge]]; onward < firsts[edges[edge] + 1]; onward += 2) {
          if (direct[edges[onward]] === edges[edge + 1] + edges[onward + 1]) direct[edges[onward]] = 0;
        }
      }
      for (let edge = from; edge < to; edge += 2) {
        if (direct[edges[edge]] !== 0) kept.push(edges[edge], edges[edge + 1]);
        direct[edges[edge]] = 0;
      }
      this.firstEdges[subgoal + 1] = kept.length;
    };
    for (let subgoal = 0; subgoal < this.count; subgoal++) {
      reduce(subgoal);
      if (subgoal % 256 === 0) yield;
    }
    this.edges = allocate(Int32Array, kept.length, this.meter);
    this.edges.set(kept);
  }
}

function* inSlices(count: number, visit: (index: number) => void): Work<void> {
  const slice = (from: number, to: number): void => {
    for (let index = from; index < to; index++) visit(index);
  };
  for (let from = 0; from < count; from += 1024) {
    if (from % 16_384 === 0) yield;
    slice(from, Math.min(count, from + 1024));
  }
}
