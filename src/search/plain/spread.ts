/** Searches with no goal, which find the cost of every cell. */
import { lowestBit, type MoveGrid } from "../grid/moves.js";
import { type Meter, STEPS_PER_CALL, type Work } from "../meter.js";
import { allocate } from "../tables/arrays.js";
import { Heap } from "../tables/heap.js";

export interface SpreadOptions {
  /** Finds the costs to the sources, not from them. */
  isBackward?: boolean;
  avoid?: ReadonlyMap<number, number>;
  /** Receives, for each cell, the direction that leads toward a source. */
  directions?: Int8Array;
}

/** `costs` holds Infinity, and every cell of the grid is linked. */
export function* spreadCosts(
  grid: MoveGrid,
  sources: readonly number[],
  costs: Float64Array,
  meter: Meter,
  { isBackward = false, avoid, directions }: SpreadOptions = {},
): Work<void> {
  const { offsets, prices, board } = grid;
  const ways = isBackward ? grid.into : grid.out;
  const isInOrder = prices.isUniform && avoid === undefined;
  const queue = allocate(Int32Array, isInOrder ? board.size : 0, meter);
  const heap = new Heap(meter);
  let [head, tail] = [0, 0];
  for (const source of sources) {
    costs[source] = 0;
    if (isInOrder) queue[tail++] = source;
    else heap.push(0, source);
  }
  const advanceInOrder = (): boolean => {
    let end = tail;
    for (const pause = head + STEPS_PER_CALL; head < end && head < pause; head++) {
      const cell = queue[head];
      const total = costs[cell] + prices.most;
      for (let left = ways[cell]; left !== 0; left &= left - 1) {
        const next = cell + offsets[lowestBit(left)];
        if (costs[next] !== Infinity) continue;
        costs[next] = total;
        if (directions !== undefined) directions[next] = lowestBit(left) ^ 1;
        queue[end++] = next;
      }
    }
    tail = end;
    return head < tail;
  };
  const advanceByCost = (): boolean => {
    for (let steps = 0; steps < STEPS_PER_CALL && heap.size > 0; steps++) {
      const cost = heap.least;
      const cell = heap.pop();
      for (let left = cost > costs[cell] ? 0 : ways[cell]; left !== 0; left &= left - 1) {
        const direction = lowestBit(left);
        const next = cell + offsets[direction];
        const entered = isBackward ? cell : next;
        const total = cost + grid.costOf(entered, direction) + (avoid?.get(entered) ?? 0) * prices.factors[direction];
        if (total >= costs[next]) continue;
        costs[next] = total;
        if (directions !== undefined) directions[next] = direction ^ 1;
        heap.push(total, next);
      }
    }
    return heap.size > 0;
  };
  while (isInOrder ? advanceInOrder() : advanceByCost()) {
    meter.effort += STEPS_PER_CALL * (isInOrder ? 2 : 10);
    if (meter.isDue()) yield;
  }
}

/** Numbers the parts of a grid from 1, taking one-way moves as two-way. Returns how many there are. */
export function* numberComponents(grid: MoveGrid, components: Int32Array): Work<number> {
  const { out, into, offsets } = grid;
  const stack = new Int32Array(components.length);
  let [count, scanned, height] = [0, 0, 0];
  const advance = (): boolean => {
    for (let steps = 0; steps < STEPS_PER_CALL; steps++) {
      if (height > 0) {
        const cell = stack[--height];
        for (let ways = out[cell] | into[cell]; ways !== 0; ways &= ways - 1) {
          const next = cell + offsets[lowestBit(ways)];
          if (components[next] !== 0) continue;
          components[next] = count;
          stack[height++] = next;
        }
      } else if (scanned === components.length) return false;
      else if (components[scanned++] === 0 && grid.isPassable(scanned - 1)) {
        components[scanned - 1] = ++count;
        stack[height++] = scanned - 1;
      }
    }
    return true;
  };
  for (let calls = 1; advance(); calls++) if (calls % 128 === 0) yield;
  return count;
}
