/** One search over the cells that do nothing, from a source to the nodes and holes around them. */
import { lowestBit } from "../grid/moves.js";
import { type Meter, STEPS_PER_CALL } from "../meter.js";
import { type Model, PLAIN } from "../model/model.js";
import { allocate } from "../tables/arrays.js";
import { Heap } from "../tables/heap.js";

export interface Walks {
  readonly nodes: number[];
  readonly costs: number[];
  /** By cell, for the cells of closed fields that may be holes. */
  readonly rim: Map<number, number> | undefined;
}

/** The source is not marked, so a walk may lead back to it. */
export class Flood {
  /** For each cell, eight times the number of the last flood to reach it, plus the direction of the move into it. */
  private readonly marks: Int32Array;
  private run = 0;
  private source = -1;
  private goal = -1;
  private openFields = 0;
  private found: Walks = { nodes: [], costs: [], rim: undefined };
  // Where all moves cost the same, a plain queue is four times as quick as the heap.
  private readonly queue: Int32Array;
  private head = 0;
  private tail = 0;
  private layerEnd = 0;
  private layer = 0;
  private readonly heap: Heap;
  private readonly costs: Float64Array;

  constructor(
    private readonly model: Model,
    private readonly meter: Meter,
  ) {
    const { board, prices } = model.grid;
    this.marks = allocate(Int32Array, board.size, meter);
    this.queue = allocate(Int32Array, prices.isUniform ? board.size + 1 : 0, meter);
    this.costs = allocate(Float64Array, prices.isUniform ? 0 : board.size, meter);
    this.heap = new Heap(meter);
  }

  directionInto(cell: number): number {
    return this.marks[cell] & 7;
  }

  /** It stops early at `goal`, unless that is -1. */
  begin(source: number, goal: number, openFields: number, found: Walks): void {
    [this.source, this.goal, this.openFields, this.found] = [source, goal, openFields, found];
    this.run += 8;
    this.head = this.layer = this.heap.size = 0;
    this.tail = this.layerEnd = 1;
    if (this.queue.length > 0) this.queue[0] = source;
    else this.heap.push(0, source);
  }

  /** True once it has ended. */
  advance(): boolean {
    const left = this.queue.length > 0 ? this.advanceByLayers() : this.advanceByCost();
    this.meter.effort += (STEPS_PER_CALL - left) * (this.queue.length > 0 ? 2 : 8);
    return left > 0;
  }

  /** Notes a cell that has a site. True if the flood goes on through it. */
  private passes(cell: number, cost: number): boolean {
    const site = this.model.siteOf(cell);
    if ((cost === 0 && cell === this.source) || (site.field >= 0 && (this.openFields >> site.field) & 1)) return true;
    if (site.node >= 0) {
      this.found.nodes.push(site.node);
      this.found.costs.push(cost);
    } else if (site.isHole) this.found.rim?.set(cell, cost);
    return false;
  }

  private advanceByLayers(): number {
    const { queue, marks, run, goal } = this;
    const { siteAt, grid } = this.model;
    const { out, offsets, prices } = grid;
    let { head, tail, layerEnd, layer } = this;
    let left = STEPS_PER_CALL;
    for (; head < tail && left > 0; left--) {
      if (head === layerEnd) {
        layerEnd = tail;
        layer++;
      }
      const cell = queue[head++];
      if (siteAt[cell] !== PLAIN && !this.passes(cell, layer * prices.most)) {
        if (cell === goal) break;
        continue;
      }
      for (let ways = out[cell]; ways !== 0; ways &= ways - 1) {
        const direction = lowestBit(ways);
        const next = cell + offsets[direction];
        if (marks[next] >= run) continue;
        marks[next] = run + direction;
        queue[tail++] = next;
      }
    }
    [this.head, this.tail, this.layerEnd, this.layer] = [head, tail, layerEnd, layer];
    return left;
  }

  private advanceByCost(): number {
    const { heap, marks, costs, run, goal } = this;
    const { siteAt, grid } = this.model;
    let left = STEPS_PER_CALL;
    for (; heap.size > 0 && left > 0; left--) {
      const cost = heap.least;
      const cell = heap.pop();
      if (cost > costs[cell]) continue;
      if (siteAt[cell] !== PLAIN && !this.passes(cell, cost)) {
        if (cell === goal) break;
        continue;
      }
      for (let ways = grid.out[cell]; ways !== 0; ways &= ways - 1) {
        const direction = lowestBit(ways);
        const next = cell + grid.offsets[direction];
        const total = cost + grid.costOf(next, direction);
        if (marks[next] >= run && costs[next] <= total) continue;
        marks[next] = run + direction;
        costs[next] = total;
        heap.push(total, next);
      }
    }
    return left;
  }
}
