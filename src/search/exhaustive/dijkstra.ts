/**
 * Dijkstra's algorithm over opaque states.
 *
 * Preconditions: none beyond positive costs. It knows nothing of grids, so it serves any rule that has successors.
 * Exact because states leave the heap in order of cost.
 */
import type { Meter, Work } from "../meter.js";
import { allocate, grown } from "../tables/arrays.js";
import { Heap } from "../tables/heap.js";

/** States are numbered from 0, the start, as they are discovered. */
export interface Space {
  /** Asked once for each state, in order of cost. */
  isGoal(state: number, cost: number): boolean;
  /** `label` is the space's own name for a move, handed back with the solution. */
  expand(state: number, visit: (next: number, cost: number, label: number) => void): void;
}

export function* dijkstra(space: Space, meter: Meter): Work<{ cost: number; labels: number[] } | undefined> {
  let costs = allocate(Float64Array, 256, meter);
  let links = allocate(Int32Array, 512, meter);
  const heap = new Heap(meter);
  let [current, known] = [0, 1];
  const visit = (next: number, cost: number, label: number): void => {
    const total = costs[current] + cost;
    if (next < known && costs[next] <= total) return;
    known = Math.max(known, next + 1);
    if (known > costs.length) {
      costs = grown(costs, known, meter);
      links = grown(links, known * 2, meter);
    }
    costs[next] = total;
    links[next * 2] = current;
    links[next * 2 + 1] = label;
    heap.push(total, next);
  };

  heap.push(0, 0);
  for (let allowed = meter.allowance(256); heap.size > 0; ) {
    const cost = heap.least;
    current = heap.pop();
    if (cost > costs[current]) continue;
    if (space.isGoal(current, cost)) {
      const labels: number[] = [];
      for (let state = current; state !== 0; state = links[state * 2]) labels.push(links[state * 2 + 1]);
      return { cost, labels: labels.reverse() };
    }
    meter.prove(cost);
    for (; allowed === 0; allowed = meter.allowance(256)) yield;
    allowed--;
    meter.states++;
    space.expand(current, visit);
  }
  return undefined;
}
