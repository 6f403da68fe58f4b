/** Lower bounds on the cost from a place to each target, and from one target to another. */
import type { PackedState } from "../../game/state.js";
import { allocate } from "../graph/arrays.js";
import { Spread } from "../graph/spread.js";
import type { Meter, Work } from "../scheduler/meter.js";
import { DROPPED, type Model } from "../task/model.js";
import type { Target } from "./targets.js";
import type { Walker } from "./walks.js";

/** A row has a column for each target, and then one for the nearest exit, which is 0 if the level has none. */
export interface Distances {
  readonly table: Float64Array;
  /** Where in `table` the row of a walker stands. It is valid until the next call. */
  rowOf(cell: number, state: PackedState): number;
  /** A row for each target. It holds for every situation that can follow this one, until the next call. */
  between(state: PackedState): Float64Array;
}

/** What a column leads to. */
type Column = Pick<Target, "cells" | "reachedBefore">;

export function columnsOf(model: Model, targets: readonly Column[]): Column[] {
  return [...targets, { cells: model.parts.exits }];
}

/** For each target, the least of the rows of the cells on which the walker can stand just after meeting it. */
export function rowsOfTargets(
  model: Model,
  targets: readonly Column[],
  table: Float64Array,
  rowOf: (cell: number) => number,
): Float64Array {
  const width = targets.length + 1;
  const rows = new Float64Array(targets.length * width).fill(Infinity);
  const include = (target: number, cell: number): void => {
    const row = rowOf(cell);
    for (let column = 0; column < width; column++) {
      rows[target * width + column] = Math.min(rows[target * width + column], table[row + column]);
    }
  };
  for (const [target, { cells }] of targets.entries()) {
    for (const cell of cells) {
      const { jump } = model.entryAt(cell);
      include(target, cell);
      if (jump >= 0 && model.entryIds[jump] !== DROPPED) include(target, jump);
    }
  }
  return rows;
}

/** For a search that stands only on nodes. Gates are open, except those that cannot be passed before the target. */
export function* measureNodes(model: Model, walker: Walker, targets: readonly Column[], meter: Meter): Work<Distances> {
  const { nodeCells } = model;
  const graph = walker.graphFor(2 ** model.parts.patches.length - 1);
  const width = targets.length + 1;
  // For each node, the nodes with a walk into it, and the teleporters that lead to it.
  const sources: number[][] = nodeCells.map(() => []);
  const costs: number[][] = nodeCells.map(() => []);
  const pads: number[][] = nodeCells.map(() => []);
  const isPad = nodeCells.map((cell) => model.entryAt(cell).jump >= 0);
  for (const [node, cell] of nodeCells.entries()) {
    const walks = graph.fromNodes[node] ?? (yield* walker.measure(graph, cell));
    meter.reserve(walks.nodes.length * 16);
    for (let edge = 0; edge < walks.nodes.length; edge++) {
      sources[walks.nodes[edge]].push(node);
      costs[walks.nodes[edge]].push(walks.costs[edge]);
    }
    if (isPad[node]) pads[model.entryAt(model.entryAt(cell).jump).node]?.push(node);
  }

  const table = allocate(Float64Array, nodeCells.length * width, meter);
  const spread = new Spread(nodeCells.length, false, meter);
  for (const [column, { cells, reachedBefore }] of columnsOf(model, targets).entries()) {
    if (cells.length === 0) continue;
    const walkInto = (node: number, cost: number): void => {
      const from = sources[node];
      meter.effort += from.length;
      for (let edge = 0; edge < from.length; edge++) {
        if (reachedBefore?.[from[edge]] !== 0) spread.offer(from[edge], cost + costs[node][edge], node);
      }
    };
    const nodes = cells.map((cell) => model.entryAt(cell).node);
    spread.clear();
    for (const node of nodes) spread.offer(node, 0, -1);
    for (const node of nodes) if (isPad[node]) walkInto(node, 0);
    yield* spread.run((node) => {
      if (!isPad[node]) walkInto(node, spread.costs[node]);
      for (const pad of pads[node]) walkInto(pad, spread.costs[node]);
      return false;
    });
    for (let node = 0; node < nodeCells.length; node++) table[node * width + column] = spread.costs[node];
    if (meter.isDue()) yield;
  }
  const rowOf = (cell: number): number => model.entryAt(cell).node * width;
  const rows = rowsOfTargets(model, targets, table, rowOf);
  return { table, rowOf, between: () => rows };
}
