/** Picks the quickest kernel whose preconditions hold. */
import { withAvoidedTiles } from "../level/avoid.js";
import { isWon } from "../level/goal.js";
import type { Task } from "../level/task.js";
import { exhaustiveKernel } from "./exhaustive/kernel.js";
import { itemsKernel } from "./items/kernel.js";
import type { Kernel, Searching } from "./kernel.js";
import { keysKernel } from "./keys/kernel.js";
import { legsKernel } from "./legs/kernel.js";
import type { Meter } from "./meter.js";
import { plainKernel } from "./plain/kernel.js";
import { terrainOf } from "./terrain.js";
import { tourKernel } from "./tour/kernel.js";

const KERNELS: readonly Kernel[] = [plainKernel, legsKernel, keysKernel, tourKernel, itemsKernel, exhaustiveKernel];

export function* searchTask(task: Task, meter: Meter, kernels: readonly Kernel[] = KERNELS): Searching {
  meter.kernel = "none";
  if (isWon(task.goal, task.progress, task.start)) return { cost: 0, cells: [task.start] };
  const terrain = terrainOf(task);
  for (const kernel of kernels) {
    if (task.avoid !== undefined && !kernel.avoids) {
      meter.reserve(task.board.cells.byteLength);
      return yield* searchTask(
        withAvoidedTiles(task),
        meter,
        kernels.filter(({ avoids }) => !avoids),
      );
    }
    if (terrain.features & ~kernel.supports || (task.query.stableRoute && !kernel.isStable)) continue;
    const searching = kernel.attempt(task, terrain, meter);
    if (searching !== undefined) return yield* searching;
  }
  throw new Error("No kernel accepted the level, although the exhaustive one accepts all.");
}
