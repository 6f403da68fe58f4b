/** Task → the graph of its closures. */

import type { Counter, PackedState } from "../../../game/state.js";
import type { Task } from "../../../game/task.js";
import type { Meter, Work } from "../../scheduler/meter.js";
import { threshold } from "../../scheduler/threshold.js";
import { buildModel } from "../../task/build.js";
import { findDemands, withMandatoryPickups } from "../../task/mandatory.js";
import { type Model, PLAIN } from "../../task/model.js";
import { Guide } from "./guide.js";
import { readLockMap } from "./lock-map.js";
import { planSweep } from "./losing-order.js";
import { routeOracle } from "./oracle.js";
import { Regions } from "./regions.js";
import { StateGraph } from "./state-graph.js";
import { Winnability } from "./winnability.js";
import { findWinningOrder } from "./winning-order.js";

/** From this many locks on, a level of nothing else is treated as a map of locks. */
const LEAST_LOCKS = threshold("least locks", 5, [1, 2, 1000]);
/** Past this many regions and loops, a level whose walls are its locks is left to the shortcuts of `solve`. */
const MOST_WALLED_REGIONS = threshold("most walled regions", 2000, [0]);
const MOST_WALLED_LOOPS = threshold("most walled loops", 200, [-1000]);

/** The cells in `apart` stay regions of their own. `hasRoute` is asked where it can answer sooner. */
export function* prepareWinnability(
  task: Task,
  apart: ReadonlySet<number>,
  meter: Meter,
  hasRoute?: (task: Task) => Work<boolean>,
): Work<Winnability> {
  const demands = findDemands(task);
  const stated = demands.length === 0 ? task : yield* withMandatoryPickups(task, demands, meter);
  const model = yield* buildModel(stated, "verdict", meter);
  if (!model.hasHooks) yield* openAmpleLocks(model);
  const regions = new Regions(model, apart, meter);
  yield* regions.build();
  const guide = new Guide(regions, meter);
  yield* guide.measure();
  const graph = new StateGraph(regions, guide, { eager: guide.roles.helpful }, meter);
  const hasHoles = regions.entries.some(({ entered }) => entered !== undefined);
  const loops = regions.targets.length / 2 - regions.count;
  const isTooWalled = hasHoles && regions.count > MOST_WALLED_REGIONS.value && loops > MOST_WALLED_LOOPS.value;
  const locks = isTooWalled ? undefined : yield* readLockMap(graph.closure, LEAST_LOCKS.value, meter);
  if (locks !== undefined && (!hasHoles || locks.goals.length > 1 || planSweep(locks))) {
    const wins = function* (state: PackedState): Work<boolean> {
      const isOpen = (lock: number): boolean => {
        const { region } = locks.nodes[lock];
        return !regions.entries[region].isFirst(state, regions.cells[region]);
      };
      return (yield* findWinningOrder(locks, isOpen, meter)) !== undefined;
    };
    return new Winnability(graph, meter, wins, locks);
  }
  // Among thousands of walls, a shortcut tells whether a state can be won far sooner than trying each would.
  const asks = hasRoute !== undefined && !model.hasHooks && hasHoles;
  return new Winnability(graph, meter, asks ? routeOracle(model, hasRoute) : undefined);
}

/** Locks are as good as floor if the walker starts with enough to open them all, and nothing else reads that count. */
function* openAmpleLocks({ entryIds, entries, parts }: Model): Work<void> {
  if (!entries.some(({ isLock }) => isLock)) return;
  const counts = new Int32Array(entries.length);
  for (let cell = 0; cell < entryIds.length; cell++) counts[entryIds[cell]]++;
  yield;
  const owed = new Map<Counter, number>();
  for (const [id, { firstPrice, needs, toll, barrier }] of entries.entries()) {
    for (const { counter, count } of firstPrice) owed.set(counter, (owed.get(counter) ?? 0) + count * counts[id]);
    for (const { counter } of [...needs, ...toll]) owed.set(counter, Infinity);
    if (barrier !== undefined) owed.set(parts.counters.breaks, Infinity);
  }
  const isFree = entries.map(
    ({ isLock, needs, forbids, firstPrice }) =>
      isLock &&
      needs.length + forbids.length === 0 &&
      firstPrice.every(({ counter }) => counter.initial >= (owed.get(counter) as number)),
  );
  if (!isFree.includes(true)) return;
  for (let cell = 0; cell < entryIds.length; cell++) if (isFree[entryIds[cell]]) entryIds[cell] = PLAIN;
}
