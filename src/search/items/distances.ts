/** Lower bounds on the cost from a place to each target, and from one target to another. */
import type { Meter, Work } from "../meter.js";
import { DROPPED, type Model } from "../model/model.js";
import type { Situation } from "../model/situation.js";
import { allocate } from "../tables/arrays.js";
import { Heap } from "../tables/heap.js";
import type { Target } from "./targets.js";
import type { Walker } from "./walks.js";

/** A row has a column for each target, and then one for the nearest exit, which is 0 if the level has none. */
export interface Distances {
  readonly table: Float64Array;
  /** Where in `table` the row of a walker stands. It is valid until the next call. */
  rowOf(cell: number, situation: Situation): number;
  /** A row for each target. It holds for every situation that can follow this one, until the next call. */
  between(situation: Situation): Float64Array;
}

/** What each column leads to. */
export function columnsOf(model: Model, targets: readonly Target[]): Pick<Target, "cells" | "reachedBefore">[] {
  return [...targets, { cells: model.parts.exits }];
}

/** For each target, the least of the rows of the cells on which the walker can stand just after meeting it. */
export function rowsOfTargets(
  model: Model,
  targets: readonly Target[],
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
      const { teleport } = model.siteOf(cell);
      include(target, cell);
      if (teleport >= 0 && model.siteAt[teleport] !== DROPPED) include(target, teleport);
    }
  }
  return rows;
}

/** For a search that stands only on nodes. Gates are open, except those that cannot be passed before the target. */
export function* measureNodes(model: Model, walker: Walker, targets: readonly Target[], meter: Meter): Work<Distances> {
  const { nodeCells } = model;
  const graph = walker.graphFor(2 ** model.parts.fields.length - 1);
  const width = targets.length + 1;
  // For each node, the nodes with a walk into it, and the teleporters that lead to it.
  const sources: number[][] = nodeCells.map(() => []);
  const costs: number[][] = nodeCells.map(() => []);
  const pads: number[][] = nodeCells.map(() => []);
  const isPad = nodeCells.map((cell) => model.siteOf(cell).teleport >= 0);
  for (const [node, cell] of nodeCells.entries()) {
    const walks = graph.fromNodes[node] ?? (yield* walker.measure(graph, cell));
    meter.reserve(walks.nodes.length * 16);
    for (let edge = 0; edge < walks.nodes.length; edge++) {
      sources[walks.nodes[edge]].push(node);
      costs[walks.nodes[edge]].push(walks.costs[edge]);
    }
    if (isPad[node]) pads[model.siteOf(model.siteOf(cell).teleport).node]?.push(node);
  }

  const table = allocate(Float64Array, nodeCells.length * width, meter).fill(Infinity);
  const heap = new Heap(meter);
  const fillColumn = (column: number, cells: readonly number[], reached: Uint8Array | undefined): void => {
    const walkInto = (node: number, cost: number): void => {
      const [from, lengths] = [sources[node], costs[node]];
      meter.effort += from.length;
      for (let edge = 0; edge < from.length; edge++) {
        const total = cost + lengths[edge];
        if (total >= table[from[edge] * width + column] || reached?.[from[edge]] === 0) continue;
        table[from[edge] * width + column] = total;
        heap.push(total, from[edge]);
      }
    };
    const nodes = cells.map((cell) => model.siteOf(cell).node);
    for (const node of nodes) {
      table[node * width + column] = 0;
      heap.push(0, node);
    }
    for (const node of nodes) if (isPad[node]) walkInto(node, 0);
    while (heap.size > 0) {
      const cost = heap.least;
      const node = heap.pop();
      if (cost > table[node * width + column]) continue;
      if (!isPad[node]) walkInto(node, cost);
      for (const pad of pads[node]) walkInto(pad, cost);
    }
  };
  for (const [column, { cells, reachedBefore }] of columnsOf(model, targets).entries()) {
    if (cells.length === 0) for (const node of nodeCells.keys()) table[node * width + column] = 0;
    fillColumn(column, cells, reachedBefore);
    if (meter.isDue()) yield;
  }
  const rowOf = (cell: number): number => model.siteOf(cell).node * width;
  const rows = rowsOfTargets(model, targets, table, rowOf);
  return { table, rowOf, between: () => rows };
}
