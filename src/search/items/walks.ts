/** The direct walks from a node or a hole: the cheapest ways to each node that cross no other. Measured on demand. */
import type { Meter, Work } from "../meter.js";
import type { Model } from "../model/model.js";
import { Flood, type Walks } from "./flood.js";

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
  private readonly flood: Flood;
  private holeBytes = 0;

  constructor(
    private readonly model: Model,
    private readonly meter: Meter,
  ) {
    this.flood = new Flood(model, meter);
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
    this.flood.begin(source, -1, graph.openFields, walks);
    while (!this.flood.advance()) if (this.meter.isDue()) yield;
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
    this.flood.begin(from, to, graph.openFields, { nodes: [], costs: [], rim: undefined });
    while (!this.flood.advance()) if (this.meter.isDue()) yield;
    const cells: number[] = [];
    let cell = to;
    do {
      cells.push(cell);
      cell -= offsets[this.flood.directionInto(cell)];
    } while (cell !== from);
    this.meter.reserve(cells.length * 8);
    graph.traces.set(from * board.size + to, cells.reverse());
    if (this.meter.isDue()) yield;
    return cells;
  }
}
