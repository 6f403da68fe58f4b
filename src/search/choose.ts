/** Picks the quickest kernel whose preconditions hold. */
import { isWon } from "../level/goal.js";
import type { Task } from "../level/task.js";
import { exhaustiveKernel } from "./exhaustive/kernel.js";
import { itemsKernel } from "./items/kernel.js";
import type { Kernel, Searching } from "./kernel.js";
import { keysKernel } from "./keys/kernel.js";
import { legsKernel } from "./legs/kernel.js";
import type { Meter } from "./meter.js";
import { readTerrain } from "./terrain.js";
import { tourKernel } from "./tour/kernel.js";

export const KERNELS: readonly Kernel[] = [legsKernel, keysKernel, tourKernel, itemsKernel, exhaustiveKernel];

export function* searchTask(task: Task, meter: Meter, kernels: readonly Kernel[] = KERNELS): Searching {
  meter.kernel = "none";
  if (isWon(task.goal, task.progress, task.start)) return { cost: 0, cells: [task.start] };
  const terrain = readTerrain(task);
  for (const kernel of kernels) {
    const searching = terrain.features & ~kernel.supports ? undefined : kernel.attempt(task, terrain, meter);
    if (searching !== undefined) return yield* searching;
  }
  throw new Error("No kernel accepted the level, although the exhaustive one accepts all.");
}
