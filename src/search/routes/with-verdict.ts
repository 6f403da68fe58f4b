/**
 * A search for the best route can take far longer to find any route, or to prove that there is none, than the search
 * over closures does. So while no route is known, the two take turns.
 */

import { rulesOf } from "../../game/rule-set.js";
import type { Task } from "../../game/task.js";
import type { Meter } from "../scheduler/meter.js";
import { threshold } from "../scheduler/threshold.js";
import { Strand } from "../scheduler/turns.js";
import { findAnyRoute } from "../winnability/reduced/any-route.js";
import { generalKernel, searchGenerally } from "./general/kernel.js";
import type { Kernel, Searching } from "./kernel.js";

/** Most searches end before this effort, and as much again for each of so many cells, and pay nothing for the second one. */
const HEAD_START = threshold("head start of the search for a route", 200_000, [0, 50, 2000]);
const CELLS_A_HEAD_START = 8192;

/** For a level on which the search over closures is seldom the quicker. */
export const SMALL_SHARE = threshold("small share of the search for a verdict", 0.05, [1, 20]);

/** `share` is the effort of the second search for each unit of the first. */
export function* withVerdict(task: Task, main: Searching, meter: Meter, share = 1): Searching {
  const side = new Strand(meter, (own) => findAnyRoute(task, own));
  const began = meter.effort + HEAD_START.value * (1 + task.board.size / CELLS_A_HEAD_START);
  // Its first step maps the whole level, so a small share has to save up for that.
  const setUp = share < 1 ? task.board.size * 4 : 0;
  try {
    for (; ; yield) {
      if (
        side.ending !== undefined ||
        meter.best !== undefined ||
        (meter.effort - began) * share <= side.meter.effort + setUp
      ) {
        const step = main.next();
        if (step.done) return step.value;
        continue;
      }
      const ending = side.step();
      if (typeof ending !== "object") continue;
      if (ending.value === undefined) return undefined;
      meter.offer(ending.value);
    }
  } finally {
    main.return(undefined);
    side.close();
  }
}

export const generalKernelWithVerdict: Kernel = {
  ...generalKernel,
  attempt: (task, _passability, meter) =>
    withVerdict(task, searchGenerally(task, meter), meter, rulesOf(task.board).isBuiltIn ? 1 : SMALL_SHARE.value),
};
