/**
 * The dead ends of a map: parts that hang from the rest by one cell, their root. A depth-first search finds them
 * (Hopcroft and Tarjan). Gates count as open, one-way moves as two-way, and a teleporter is joined to its target, so
 * every route is a walk in this graph.
 */
import { addTo } from "../../level/lists.js";
import { allocate } from "../graph/arrays.js";
import { type Meter, STEPS_PER_CALL, stretch, type Work } from "../scheduler/meter.js";
import { lowestBit, type MoveGrid } from "./moves.js";

/** A cell's rank is its place in the order of the search. A branch is a run of ranks. */
export class Branches {
  /** How many cells are joined to the start. */
  count = 0;
  /** By rank. */
  readonly cells: Int32Array;
  readonly parents: Int32Array;
  /** For the first rank of a branch, the rank after its last; else 0. The branch's root is the parent. */
  readonly ends: Int32Array;
  /** By cell: its rank plus 1, or 0. */
  private readonly ranks: Int32Array;
  private readonly lows: Int32Array;
  private readonly untried: Uint8Array;
  private readonly links = new Map<number, number[]>();
  private top = -1;

  constructor(
    private readonly grid: MoveGrid,
    private readonly meter: Meter,
  ) {
    const { board } = grid;
    const { size } = board;
    const block = allocate(Int32Array, size * 5, meter);
    const part = (index: number): Int32Array => block.subarray(index * size, (index + 1) * size);
    this.cells = part(0);
    this.parents = part(1);
    this.ends = part(2);
    this.ranks = part(3);
    this.lows = part(4);
    this.untried = allocate(Uint8Array, size, meter);
    for (const pad of board.cellsWith(({ jump }) => jump >= 0)) {
      const target = board.tileAt(pad).jump;
      if (!grid.isPassable(pad) || !grid.isPassable(target)) continue;
      addTo(this.links, pad, target);
      addTo(this.links, target, pad);
    }
  }

  /** -1 for a cell that is not joined to the start. */
  rankOf(cell: number): number {
    return this.ranks[cell] - 1;
  }

  *explore(start: number): Work<void> {
    this.top = this.add(start, -1);
    while (!this.advance()) {
      this.meter.effort += stretch(STEPS_PER_CALL) * 2;
      if (this.meter.isDue()) yield;
    }
  }

  private add(cell: number, parent: number): number {
    const rank = this.count++;
    this.cells[rank] = cell;
    this.ranks[cell] = rank + 1;
    this.parents[rank] = parent;
    this.lows[rank] = rank;
    this.untried[rank] = this.grid.out[cell] | this.grid.into[cell];
    return rank;
  }

  private advance(): boolean {
    const { cells, parents, ends, ranks, lows, untried, links } = this;
    const { offsets } = this.grid;
    const hasLinks = links.size > 0;
    let { top } = this;
    for (let left = stretch(STEPS_PER_CALL); left > 0 && top >= 0; left--) {
      const ways = untried[top];
      let next = -1;
      if (ways !== 0) {
        untried[top] = ways & (ways - 1);
        next = cells[top] + offsets[lowestBit(ways)];
      } else if (hasLinks) next = links.get(cells[top])?.pop() ?? -1;
      if (next < 0) {
        const parent = parents[top];
        if (lows[top] < parent) lows[parent] = Math.min(lows[parent], lows[top]);
        else if (parent >= 0) ends[top] = this.count;
        top = parent;
      } else if (ranks[next] === 0) top = this.add(next, top);
      else lows[top] = Math.min(lows[top], ranks[next] - 1);
    }
    this.top = top;
    return top < 0;
  }
}
