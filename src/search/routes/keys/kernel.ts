/**
 * A few keys and doors: a table of costs over (keys held, point of interest).
 *
 * Preconditions: 4 moves that cost 1, keys that are kept, at most 8 bits of state, and no checkpoint ahead.
 * Exact because any route is a chain of direct walks between points of interest. Keys are only ever gained, so the
 * masks are settled in rising order, each by relaxing its nodes until nothing improves.
 */
import { hasStopsAhead, type Task } from "../../../game/task.js";
import { Feature } from "../../../rules/index.js";
import { type Meter, stretch } from "../../scheduler/meter.js";
import type { Passability } from "../../task/passability.js";
import type { Kernel, Searching } from "../kernel.js";
import { KeyWalks, keyWalksFit, NO_WALK } from "./key-walks.js";
import { describeLocks, type Locks } from "./locks.js";

/** One direct walk is measured without a pause, which on a larger map could overrun a short time limit. */
const QUICK_CELLS = 4_200_000;
const LONG_LIMIT_MS = 5000;

class MaskTable {
  /** By `mask * count + node`. */
  private readonly costs: number[];
  private readonly parents: number[];
  private readonly count: number;
  private mask = 0;
  /** The nodes of this mask whose cost has fallen since they were last relaxed. */
  private readonly waiting: number[] = [0];
  private head = 0;
  private tail = 1;
  private readonly isWaiting: boolean[];
  /** For each node, where entering it from this mask leads in the table, or -1 if it is locked. */
  private readonly leadsTo: number[];
  bestCost = NO_WALK;
  private bestState = -1;

  constructor(
    private readonly locks: Locks,
    private readonly graph: KeyWalks,
  ) {
    this.count = locks.cells.length;
    this.costs = new Array(this.count << locks.bitCount).fill(NO_WALK);
    this.parents = new Array(this.costs.length).fill(-1);
    this.isWaiting = locks.cells.map(() => false);
    this.leadsTo = locks.cells.map(() => -1);
    this.costs[0] = 0;
    this.unlock();
  }

  /** Runs until it needs the walks of a node, which it returns; -1 when the table is complete. */
  fill(): number {
    const { costs, parents, count, waiting, isWaiting, leadsTo, graph, locks } = this;
    const { distances } = graph;
    const hasExit = locks.isExit.includes(true);
    do {
      const base = this.mask * count;
      const hasAll = (this.mask & locks.goal) === locks.goal;
      for (; this.head < this.tail; this.head++) {
        const node = waiting[this.head];
        const cost = costs[base + node];
        isWaiting[node] = false;
        if (cost >= this.bestCost) continue;
        if (hasAll && (locks.isExit[node] || !hasExit)) {
          this.bestCost = cost;
          this.bestState = base + node;
          continue;
        }
        if (!graph.isMeasured(node)) return node;
        const neighbours = graph.neighboursOf(node);
        for (let index = 0; index < neighbours.length; index++) {
          const other = neighbours[index];
          const state = leadsTo[other];
          const total = cost + distances[node * count + other];
          if (state < 0 || total >= costs[state]) continue;
          costs[state] = total;
          parents[state] = base + node;
          if (state === base + other && !isWaiting[other]) {
            isWaiting[other] = true;
            waiting[this.tail++] = other;
          }
        }
      }
    } while (this.nextMask());
    return -1;
  }

  private nextMask(): boolean {
    const { costs, count, waiting } = this;
    this.head = 0;
    this.tail = 0;
    while (this.tail === 0) {
      if (++this.mask * count === costs.length) return false;
      for (let node = 1; node < count; node++) {
        if (costs[this.mask * count + node] >= this.bestCost) continue;
        this.isWaiting[node] = true;
        waiting[this.tail++] = node;
      }
    }
    this.unlock();
    return true;
  }

  private unlock(): void {
    const { mask, count, locks } = this;
    for (let node = 1; node < count; node++) {
      let opens = true;
      const needs = locks.needs[node];
      for (let index = 0; index < needs.length; index++) opens &&= (needs[index] & mask) !== 0;
      this.leadsTo[node] = opens ? (mask | locks.sets[node]) * count + node : -1;
    }
  }

  bestNodes(): number[] {
    const nodes: number[] = [];
    for (let state = this.bestState; state >= 0; state = this.parents[state]) nodes.push(state % this.count);
    return nodes.reverse();
  }
}

function* search(task: Task, passability: Passability, locks: Locks, meter: Meter): Searching {
  meter.kernel = "keys-wasm";
  if (task.goal.exits.size > 0 && !locks.isExit.includes(true)) return undefined;
  const graph = new KeyWalks(task.board, passability, locks.cells, meter);
  try {
    const table = new MaskTable(locks, graph);
    for (let node = table.fill(); node >= 0; node = table.fill()) {
      if (task.board.size > stretch(4096) || meter.allowance(1) === 0) yield;
      graph.measure(node);
    }
    const cost = table.bestCost;
    return cost === NO_WALK ? undefined : { cost, cells: graph.trace(table.bestNodes(), cost) };
  } finally {
    graph.release();
  }
}

export const keysKernel: Kernel = {
  supports: Feature.start | Feature.exit | Feature.checkpoint | Feature.gives | Feature.needs,
  isStable: false,
  attempt(task, passability, meter) {
    const { board } = task;
    if (board.settings.moves !== 4 || hasStopsAhead(task) || passability.exceptions.size > 0) return undefined;
    if (board.size > QUICK_CELLS && (task.query.limits?.ms ?? Infinity) < LONG_LIMIT_MS) return undefined;
    const locks = describeLocks(task, passability);
    return locks && keyWalksFit(board, locks.cells.length, meter) ? search(task, passability, locks, meter) : undefined;
  },
};
