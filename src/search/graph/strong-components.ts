import type { Meter, Work } from "../scheduler/meter.js";
import { allocate } from "./arrays.js";

/** The edges of a node are `targets[firsts[node]]` up to `targets[firsts[node + 1]]`. A target of -1 is no edge. */
interface Graph {
  readonly firsts: Int32Array;
  readonly targets: Int32Array;
}

/** Numbers the strong components of a graph from 0, by Tarjan's method. No edge leads to a higher number. */
export function* findStrongComponents({ firsts, targets }: Graph, meter: Meter): Work<Int32Array> {
  const size = firsts.length - 1;
  const block = allocate(Int32Array, size * 6, meter);
  const part = (index: number): Int32Array => block.subarray(index * size, (index + 1) * size);
  const components = part(0).fill(-1);
  const ranks = part(1);
  const lows = part(2);
  const tried = part(3);
  const path = part(4);
  const unplaced = part(5);
  let depth = 0;
  let waiting = 0;
  let visited = 0;
  let count = 0;
  const visit = (node: number): void => {
    ranks[node] = ++visited;
    lows[node] = visited;
    tried[node] = firsts[node];
    path[depth++] = node;
    unplaced[waiting++] = node;
  };
  const advance = (): void => {
    const node = path[depth - 1];
    while (tried[node] < firsts[node + 1]) {
      const next = targets[tried[node]++];
      if (next < 0) continue;
      if (ranks[next] === 0) {
        visit(next);
        return;
      }
      if (components[next] < 0) lows[node] = Math.min(lows[node], ranks[next]);
    }
    depth--;
    if (lows[node] < ranks[node]) lows[path[depth - 1]] = Math.min(lows[path[depth - 1]], lows[node]);
    else {
      while (components[node] < 0) components[unplaced[--waiting]] = count;
      count++;
    }
  };
  for (let root = 0; root < size; root++) {
    if (ranks[root] === 0) visit(root);
    while (depth > 0) {
      advance();
      meter.effort += 4;
      if (meter.isDue()) yield;
    }
  }
  return components;
}
