/** The direct walks from a node or a hole: the cheapest ways to each node that cross no other. Measured on demand. */
import { lowestBit } from "../grid/moves.js";
import type { Meter, Work } from "../meter.js";
import { DROPPED, type Model, PLAIN } from "../model/model.js";
import { allocate } from "../tables/arrays.js";
import { createQueue, type Queue } from "../tables/queue.js";

export interface Walks {
  readonly nodes: readonly number[];
  readonly costs: readonly number[];
  /** By cell, for the cells of closed fields that may be holes. */
  readonly rim: ReadonlyMap<number, number> | undefined;
}

const CELLS_PER_PAUSE = 16_384;
const [WALKS_BYTES, EDGE_BYTES, RIM_BYTES] = [300, 16, 48];
/** The share of the memory limit past which the walks from holes are dropped, to be measured again. */
const CACHE_SHARE = 0.25;

/** The walks while some fields are open and the rest closed. */
export class WalkGraph {
  readonly fromNodes: (Walks | undefined)[];
  /** By twice the cell, plus 1 if the rim is wanted. */
  readonly fromHoles = new Map<number, Walks>();
  /** The cells of a walk, by `from * size + to`. */
  readonly traces = new Map<number, readonly number[]>();

  constructor(
    readonly openFields: number,
    nodeCount: number,
  ) {
    this.fromNodes = new Array(nodeCount).fill(undefined);
  }
}

export class Walker {
  private readonly graphs = new Map<number, WalkGraph>();
  private readonly queue: Queue;
  private readonly costs: Float64Array;
  /** For each cell, eight times the number of the last flood to reach it, plus the direction of the move into it. */
  private readonly marks: Int32Array;
  private run = 0;
  private holeBytes = 0;
  private found: { nodes: number[]; costs: number[]; rim: Map<number, number> | undefined };

  constructor(
    private readonly model: Model,
    private readonly meter: Meter,
  ) {
    const { board, prices } = model.grid;
    this.queue = createQueue(prices.isUniform, meter);
    this.costs = allocate(Float64Array, board.size, meter);
    this.marks = allocate(Int32Array, board.size, meter);
    this.found = { nodes: [], costs: [], rim: undefined };
  }

  graphFor(openFields: number): WalkGraph {
    let graph = this.graphs.get(openFields);
    if (graph === undefined) {
      this.meter.reserve(WALKS_BYTES + this.model.nodeCells.length * 8);
      graph = new WalkGraph(openFields, this.model.nodeCells.length);
      this.graphs.set(openFields, graph);
    }
    return graph;
  }

  *measure(graph: WalkGraph, source: number, wantsRim = true): Work<Walks> {
    const { node } = this.model.siteOf(source);
    const hasHoles = this.model.parts.fields.some((site) => site.isHole);
    const walks = { nodes: [], costs: [], rim: wantsRim && hasHoles ? new Map<number, number>() : undefined };
    this.begin(source, walks);
    while (!this.flood(graph.openFields, -1)) yield;
    const bytes = WALKS_BYTES + walks.nodes.length * EDGE_BYTES + (walks.rim?.size ?? 0) * RIM_BYTES;
    this.meter.reserve(bytes);
    if (node >= 0) graph.fromNodes[node] = walks;
    else {
      this.holeBytes += bytes;
      graph.fromHoles.set(source * 2 + +wantsRim, walks);
    }
    if (this.meter.isDue()) yield;
    return walks;
  }

  /** Call between expansions, so that none loses the walks that it has asked for. */
  trim(): void {
    if (this.holeBytes < this.meter.byteLimit * CACHE_SHARE) return;
    for (const graph of this.graphs.values()) graph.fromHoles.clear();
    this.meter.bytes -= this.holeBytes;
    this.holeBytes = 0;
  }

  /** The cells of a direct walk after its first. */
  *trace(graph: WalkGraph, from: number, to: number): Work<readonly number[]> {
    const { board, offsets } = this.model.grid;
    const known = graph.traces.get(from * board.size + to);
    if (known !== undefined) return known;
    this.begin(from, { nodes: [], costs: [], rim: undefined });
    while (!this.flood(graph.openFields, to)) yield;
    const cells: number[] = [];
    let cell = to;
    do {
      cells.push(cell);
      cell -= offsets[this.marks[cell] & 7];
    } while (cell !== from);
    this.meter.reserve(cells.length * 8);
    graph.traces.set(from * board.size + to, cells.reverse());
    if (this.meter.isDue()) yield;
    return cells;
  }

  /** The source is not marked, so a walk may lead back to it. */
  private begin(source: number, found: Walker["found"]): void {
    this.found = found;
    this.run += 8;
    this.queue.size = 0;
    this.spread(source, 0);
  }

  private spread(cell: number, cost: number): void {
    const { grid, siteAt } = this.model;
    const { marks, costs, run } = this;
    for (let ways = grid.out[cell]; ways !== 0; ways &= ways - 1) {
      const direction = lowestBit(ways);
      const next = cell + grid.offsets[direction];
      const isSeen = marks[next] >= run;
      if ((isSeen && costs[next] <= cost) || siteAt[next] === DROPPED) continue;
      const total = cost + grid.costOf(next, direction);
      if (isSeen && costs[next] <= total) continue;
      marks[next] = run + direction;
      costs[next] = total;
      this.queue.push(total, next);
    }
  }

  /** True once everything is reached, or `goal` is. */
  private flood(openFields: number, goal: number): boolean {
    const { queue, costs, found, meter } = this;
    const { siteAt, sites } = this.model;
    let left = CELLS_PER_PAUSE;
    for (; queue.size > 0 && left > 0; left--) {
      const cost = queue.least;
      const cell = queue.pop();
      if (cost > costs[cell]) continue;
      if (cell === goal) break;
      const site = sites[siteAt[cell]];
      if (siteAt[cell] === PLAIN || (site.field >= 0 && (openFields >> site.field) & 1)) this.spread(cell, cost);
      else if (site.node >= 0) {
        found.nodes.push(site.node);
        found.costs.push(cost);
      } else if (site.isHole) found.rim?.set(cell, cost);
    }
    meter.effort += CELLS_PER_PAUSE - left;
    return left > 0;
  }
}
