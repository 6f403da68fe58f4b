/** The engine of "latchpath": every rule, every kernel and the indexes. */

import type { Task } from "../game/task.js";
import { scanInWasm } from "../level/id-scan.js";
import { RULES } from "../rules/index.js";
import type { Engine } from "./engine.js";
import { blocksKernel } from "./routes/blocks/kernel.js";
import { searchTask } from "./routes/choose.js";
import { glideKernel } from "./routes/glide/kernel.js";
import { itemsKernel } from "./routes/items/kernel.js";
import type { Searching } from "./routes/kernel.js";
import { keysKernel } from "./routes/keys/kernel.js";
import { legsKernel } from "./routes/legs/kernel.js";
import { plainKernel } from "./routes/plain/kernel.js";
import { plainIndexes } from "./routes/plain/lookups.js";
import { tourKernel } from "./routes/tour/kernel.js";
import { generalKernelWithVerdict } from "./routes/with-verdict.js";
import type { Meter, Work } from "./scheduler/meter.js";

export const FULL_ENGINE: Engine = {
  rules: RULES,
  scan: scanInWasm,
  kernels: [
    plainKernel,
    legsKernel,
    keysKernel,
    tourKernel,
    itemsKernel,
    glideKernel,
    blocksKernel,
    generalKernelWithVerdict,
  ],
  indexes: plainIndexes,
};

/** Stops at the first route that any kernel offers. It leaves the meter's memory and its best route as they were. */
export function* findRoute(task: Task, meter: Meter): Searching {
  const { bytes, best, lowerBound } = meter;
  // Other strands may borrow during its pauses, so only its own loans are given back.
  let lent = 0;
  meter.best = undefined;
  const search = searchTask(task, meter, FULL_ENGINE.kernels);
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
