import type { Meter, Work } from "../search/meter.js";
import { allocate } from "../search/tables/arrays.js";

/** Numbers the strongly connected parts of a graph, by Tarjan's method. `landingOf` may turn an edge aside, or drop it with -1. */
export function* findCircuits(
  edges: readonly (readonly number[])[],
  landingOf: (vertex: number) => number,
  meter: Meter,
): Work<Int32Array> {
  const [circuits, ranks, lows, tried] = [0, 1, 2, 3].map(() => allocate(Int32Array, edges.length, meter));
  const [path, unplaced]: number[][] = [[], []];
  let count = 0;
  const visit = (vertex: number): void => {
    ranks[vertex] = lows[vertex] = ++count;
    path.push(vertex);
    unplaced.push(vertex);
  };
  for (let root = 0; root < edges.length; root++) {
    if (ranks[root] === 0) visit(root);
    while (path.length > 0) {
      const vertex = path[path.length - 1];
      if (tried[vertex] < edges[vertex].length) {
        const next = landingOf(edges[vertex][tried[vertex]++]);
        if (next >= 0 && ranks[next] === 0) visit(next);
        else if (next >= 0 && circuits[next] === 0) lows[vertex] = Math.min(lows[vertex], ranks[next]);
      } else {
        path.pop();
        if (lows[vertex] === ranks[vertex])
          while (circuits[vertex] === 0) circuits[unplaced.pop() as number] = ranks[vertex];
        else lows[path[path.length - 1]] = Math.min(lows[path[path.length - 1]], lows[vertex]);
      }
      meter.effort += 4;
      if (meter.isDue()) yield;
    }
  }
  return circuits;
}
