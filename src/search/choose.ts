/** Picks the quickest kernel whose preconditions hold. */

import { HOOKS } from "../game/rule-set.js";
import { isOnlyAPlace, type Task } from "../game/task.js";
import { LevelError } from "../level/errors.js";
import { LARGEST_COST } from "../level/tile.js";
import { generalKernel } from "./general/kernel.js";
import type { Kernel, Searching } from "./kernel.js";
import { findDemands, withMandatoryPickups } from "./mandatory.js";
import type { Meter, Work } from "./meter.js";
import { passabilityOf } from "./passability.js";
import { withAvoidedTiles } from "./shortcuts/avoid.js";
import { blocksKernel } from "./shortcuts/blocks/kernel.js";
import { glideKernel } from "./shortcuts/glide/kernel.js";
import { itemsKernel } from "./shortcuts/items/kernel.js";
import { keysKernel } from "./shortcuts/keys/kernel.js";
import { legsKernel } from "./shortcuts/legs/kernel.js";
import { plainKernel } from "./shortcuts/plain/kernel.js";
import { tourKernel } from "./shortcuts/tour/kernel.js";

const KERNELS: readonly Kernel[] = [
  plainKernel,
  legsKernel,
  keysKernel,
  tourKernel,
  itemsKernel,
  glideKernel,
  blocksKernel,
  generalKernel,
];

export function* searchTask(task: Task, meter: Meter, kernels: readonly Kernel[] = KERNELS): Searching {
  meter.kernel = "none";
  const { exits } = task.goal;
  const isThere = (exits.size === 0 || exits.has(task.start)) && isOnlyAPlace(task);
  if (isThere && !(task.summary.features & HOOKS)) return { cost: 0, cells: [task.start] };
  const demands = findDemands(task);
  const stated = demands.length === 0 ? task : yield* withMandatoryPickups(task, demands, false, meter);
  const found = yield* chooseKernel(stated, meter, kernels);
  if (found === undefined || found.cost < LARGEST_COST) return found;
  throw new LevelError(
    "bad-value",
    `Every route costs ${LARGEST_COST} or more, which is too much to add up. Use smaller costs.`,
  );
}

/**
 * Stops at the first route that any kernel offers. It leaves the meter's memory and its best route as they were.
 */
export function* findRoute(task: Task, meter: Meter): Searching {
  const { bytes, best, lowerBound } = meter;
  // Other strands may borrow during its pauses, so only its own loans are given back.
  let lent = 0;
  meter.best = undefined;
  const search = searchTask(task, meter);
  try {
    for (; ; yield) {
      const before = meter.lent;
      const step = search.next();
      lent += meter.lent - before;
      if (step.done || meter.best !== undefined) return step.value ?? meter.best;
    }
  } finally {
    search.return(undefined);
    Object.assign(meter, { bytes, lent: meter.lent - lent, best, lowerBound });
  }
}

export function* hasRoute(task: Task, meter: Meter): Work<boolean> {
  return (yield* findRoute(task, meter)) !== undefined;
}

function chooseKernel(task: Task, meter: Meter, kernels: readonly Kernel[]): Searching {
  const passability = passabilityOf(task);
  for (const kernel of kernels) {
    if (task.avoid !== undefined && !kernel.avoids && !(passability.features & HOOKS)) {
      meter.reserve(task.board.cells.byteLength);
      return chooseKernel(withAvoidedTiles(task), meter, kernels.slice(kernels.indexOf(kernel)));
    }
    if (passability.features & ~kernel.supports || (task.query.stableRoute && !kernel.isStable)) continue;
    const searching = kernel.attempt(task, passability, meter);
    if (searching !== undefined) return searching;
  }
  throw new Error("No kernel accepted the level, although the general one accepts all.");
}
