import { allocate } from "../../graph/arrays.js";
import type { Meter } from "../../scheduler/meter.js";
import type { RelaxedMap } from "./relaxed-map.js";

export class PointsOfNoReturn {
  private readonly neighbours: number[][];
  /** By node: its place in the order of the search from 1, or 0. */
  private readonly ranks: Int32Array;
  /** By rank: its node and its parent, the least rank that its subtree touches, and the rank after that subtree. */
  private readonly nodes: Int32Array;
  private readonly parents: Int32Array;
  private readonly lows: Int32Array;
  private readonly ends: Int32Array;
  private readonly tried: Int32Array;
  /** By rank: the first rank of the innermost subtree that holds it, and from which there is no return. */
  private readonly chambers: Int32Array;

  constructor(
    { cells, tails, heads }: RelaxedMap,
    private readonly meter: Meter,
  ) {
    const sets = cells.map(() => new Set<number>());
    meter.reserve(tails.length * 16);
    for (const [edge, tail] of tails.entries()) {
      sets[tail].add(heads[edge]);
      sets[heads[edge]].add(tail);
    }
    this.neighbours = sets.map((set) => [...set]);
    const column = (): Int32Array => allocate(Int32Array, cells.length + 1, meter);
    this.ranks = column();
    this.nodes = column();
    this.parents = column();
    this.lows = column();
    this.ends = column();
    this.tried = column();
    this.chambers = column();
  }

  /** Whether no one game can pass a node of each part. Only nodes with a finite cost count. */
  divide(
    first: number,
    costs: Float64Array,
    isOnce: (node: number) => boolean,
    parts: readonly (readonly number[])[],
    endsWithLast: boolean,
  ): boolean {
    const { ranks, nodes, parents, lows, ends, chambers } = this;
    const count = this.explore(first, costs);
    chambers[1] = 1;
    for (let rank = 2; rank <= count; rank++) {
      const parent = parents[rank];
      chambers[rank] = lows[rank] >= parent && isOnce(nodes[parent]) ? rank : chambers[parent];
    }
    const holds = (outer: number, rank: number): boolean => rank >= outer && rank < ends[outer];
    let innermost = 1;
    for (const part of parts) {
      if (part.length > 1) continue;
      const chamber = chambers[ranks[part[0]]];
      if (holds(innermost, chamber)) innermost = chamber;
      else if (!holds(chamber, innermost)) return true;
    }
    return endsWithLast && !parts[parts.length - 1].some((node) => holds(innermost, ranks[node]));
  }

  private explore(first: number, costs: Float64Array): number {
    const { ranks, nodes, parents, lows, ends, tried, neighbours } = this;
    let count = 0;
    const add = (node: number, parent: number): number => {
      ranks[node] = ++count;
      nodes[count] = node;
      parents[count] = parent;
      lows[count] = count;
      tried[count] = 0;
      return count;
    };
    ranks.fill(0);
    for (let top = add(first, 0); top > 0; ) {
      const around = neighbours[nodes[top]];
      if (tried[top] === around.length) {
        ends[top] = count + 1;
        lows[parents[top]] = Math.min(lows[parents[top]], lows[top]);
        top = parents[top];
        continue;
      }
      const next = around[tried[top]++];
      if (ranks[next] > 0) lows[top] = Math.min(lows[top], ranks[next]);
      else if (costs[next] < Infinity) top = add(next, top);
    }
    this.meter.effort += count * 6;
    return count;
  }
}
