/** CompiledTask → the graph of its closures, and the search that decides them. */

import type { Amount, Counter } from "../../../game/state.js";
import { withMandatoryPickups } from "../../bounds/index.js";
import { type Found, type Meter, threshold, type Work } from "../../scheduler/index.js";
import { Areas, buildModel, type CompiledTask, FLOOR, type Model, resumerOf } from "../../task/index.js";
import { AreaMoves } from "./closures/area-moves.js";
import { ClosureGraph } from "./closures/closure-graph.js";
import { Reduction } from "./closures/reduction.js";
import { Regions } from "./closures/regions.js";
import { type Oracle, WinSearch } from "./closures/win-search.js";
import { type LockMap, readLockMap } from "./locks/lock-map.js";
import { eliminationOf } from "./locks/losing-order.js";
import { findWinningOrder } from "./locks/winning-order.js";

/** From this many locks on, a level of nothing else is treated as a map of locks. */
const LEAST_LOCKS = threshold("least locks", 5, [1, 2, 1000]);
/** Past this many regions and loops, a level whose walls are its locks is left to the kernels for routes. */
const MOST_WALLED_REGIONS = threshold("most walled regions", 2000, [0]);
const MOST_WALLED_LOOPS = threshold("most walled loops", 200, [-1000]);

/** Some route that wins, by the kernels for routes. They lie above this folder, and so are handed in. */
export type RouteFinder = (task: CompiledTask, meter: Meter) => Work<Found | undefined>;

export interface Prepared {
  readonly wins: WinSearch;
  /** Set if the level is nothing but locks. */
  readonly locks?: LockMap;
}

/** The cells in `apart` stay regions of their own. `findRoute` is asked where it can answer sooner. */
export function* prepareClosures(
  task: CompiledTask,
  apart: ReadonlySet<number>,
  meter: Meter,
  findRoute?: RouteFinder,
): Work<Prepared> {
  const model = yield* buildModel(yield* withMandatoryPickups(task, meter), "verdict", meter);
  if (!model.hasHooks) yield* openAmpleLocks(model);
  const areas = yield* new Areas(model, meter, apart).build();
  const moves = yield* new AreaMoves(areas, meter).build();
  const regions = yield* new Regions(moves, meter).build();
  const reduction = yield* new Reduction(regions, meter).measure();
  const graph = new ClosureGraph(reduction, { eager: reduction.roles.helpful }, meter);
  const hasHoles = regions.entries.some(({ entered }) => entered !== undefined);
  const loops = regions.edgeCount / 2 - regions.count;
  const isTooWalled = hasHoles && regions.count > MOST_WALLED_REGIONS.value && loops > MOST_WALLED_LOOPS.value;
  const locks = isTooWalled ? undefined : yield* readLockMap(graph.closure, LEAST_LOCKS.value, meter);
  if (locks !== undefined && (!hasHoles || locks.goals.length > 1 || eliminationOf(locks)))
    return { wins: new WinSearch(graph, meter, lockOracle(regions, locks, meter)), locks };
  // Among thousands of walls, a kernel tells whether a state can be won far sooner than trying each would. A chain has none to try.
  const asks = findRoute !== undefined && !model.hasHooks && hasHoles && loops > 0;
  return { wins: new WinSearch(graph, meter, asks ? routeOracle(model, findRoute, meter) : undefined) };
}

function lockOracle({ entries, cells }: Regions, locks: LockMap, meter: Meter): Oracle {
  return function* (state) {
    const isOpen = (lock: number): boolean => {
      const { region } = locks.nodes[lock];
      return !entries[region].isFirst(state, cells[region]);
    };
    return (yield* findWinningOrder(locks, isOpen, meter)) !== undefined;
  };
}

function routeOracle(model: Model, findRoute: RouteFinder, meter: Meter): Oracle {
  const resume = resumerOf(model);
  return function* (state) {
    const task = resume(state);
    return task !== undefined && (yield* findRoute(task, meter)) !== undefined;
  };
}

/** Locks are as good as floor if the walker starts with enough to open them all, and nothing else reads that count. */
function* openAmpleLocks({ entryIds, entries, counters }: Model): Work<void> {
  if (!entries.some(({ isLock }) => isLock)) return;
  const counts = new Int32Array(entries.length);
  for (let cell = 0; cell < entryIds.length; cell++) counts[entryIds[cell]]++;
  yield;
  const owed = new Map<Counter, number>();
  for (const [id, { firstPrice, needs, toll, barrier }] of entries.entries()) {
    for (const { counter, count } of firstPrice) owed.set(counter, (owed.get(counter) ?? 0) + count * counts[id]);
    for (const { counter } of [...needs, ...toll]) owed.set(counter, Infinity);
    if (barrier !== undefined) owed.set(counters.breaks, Infinity);
  }
  const isAmple = ({ counter }: Amount): boolean => counter.initial >= (owed.get(counter) as number);
  const isFree = entries.map(
    ({ isLock, needs, forbids, firstPrice }) =>
      isLock && needs.length + forbids.length === 0 && firstPrice.every(isAmple),
  );
  if (!isFree.includes(true)) return;
  for (let cell = 0; cell < entryIds.length; cell++) if (isFree[entryIds[cell]]) entryIds[cell] = FLOOR;
}
