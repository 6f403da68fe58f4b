/** Picks the quickest kernel whose preconditions hold. */

import { HOOKS } from "../../game/rule-set.js";
import { isOnlyAPlace, type Task } from "../../game/task.js";
import { requireTrueCost } from "../../level/tile.js";
import type { Meter } from "../scheduler/meter.js";
import { findDemands, withMandatoryPickups } from "../task/mandatory.js";
import { passabilityOf } from "../task/passability.js";
import { withAvoidedTiles } from "./avoid.js";
import type { Kernel, Searching } from "./kernel.js";

export function* searchTask(task: Task, meter: Meter, kernels: readonly Kernel[]): Searching {
  meter.kernel = "none";
  const { exits } = task.goal;
  const isThere = (exits.size === 0 || exits.has(task.start)) && isOnlyAPlace(task);
  if (isThere && !(task.summary.features & HOOKS)) return { cost: 0, cells: [task.start] };
  const demands = findDemands(task);
  const stated = demands.length === 0 ? task : yield* withMandatoryPickups(task, demands, meter);
  const found = yield* chooseKernel(stated, meter, kernels);
  if (found !== undefined) requireTrueCost(found.cost);
  return found;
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
