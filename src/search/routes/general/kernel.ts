/** The kernel for every level and every rule. */

import type { PackedState } from "../../../game/state.js";
import type { Task } from "../../../game/task.js";
import type { Estimate } from "../../bounds/estimate.js";
import { makeTourEstimate, targetsOf } from "../../bounds/tour-estimate.js";
import type { Meter } from "../../scheduler/meter.js";
import { threshold } from "../../scheduler/threshold.js";
import { Strand } from "../../scheduler/turns.js";
import { buildModel } from "../../task/build.js";
import type { Model } from "../../task/model.js";
import type { Kernel, Searching } from "../kernel.js";
import { GeneralSearch } from "./a-star.js";

const EFFORT_A_DISTANCE = threshold("effort for each distance before sharpening", 12, [0, 0, 1]);
/** Searches with a weighted bound run alongside, so that a limit finds a good route waiting. */
const HEURISTIC_WEIGHTS = [2, 1.3, 1.1, 1.03];
const SIDE_SHARE = threshold("share of a weighted general search", 0.05, [1, 20]);

/** The straight line to the only exit, where nothing can carry the walker further for less. */
function straightLine({ grid, parts, entries, takesOnlySteps }: Model): Estimate | undefined {
  if (!takesOnlySteps || parts.exits.length !== 1 || entries.some(({ jump }) => jump >= 0)) return undefined;
  const { width } = grid.board;
  const exitY = Math.floor(parts.exits[0] / width);
  const exitX = parts.exits[0] - exitY * width;
  return (cell) => {
    const y = (cell / width) | 0;
    return grid.crowFlies(Math.abs(cell - y * width - exitX), Math.abs(y - exitY));
  };
}

/** The best of an estimate and those that the rules offer. */
function withPromised({ parts, task }: Model, known: Estimate | undefined): Estimate | undefined {
  let best = known;
  for (const { estimate } of task.goal.isOwn ? parts.setup.hooks : []) {
    const other = best;
    if (estimate !== undefined)
      best = (cell, state, before) => Math.max(estimate(state, cell), other?.(cell, state, before) ?? 0);
  }
  return best;
}

export function* searchGenerally(task: Task, meter: Meter): Searching {
  meter.kernel = "general";
  const model = yield* buildModel(task, "route", meter);
  const isWon = (state: PackedState): boolean => model.game.isWon(state);
  const general = new GeneralSearch(model, withPromised(model, straightLine(model)), isWon, meter);
  const searching = general.run();
  const targets = targetsOf(model, meter);
  const isGuided = task.goal.isOwn && model.parts.setup.hooks.some(({ estimate }) => estimate !== undefined);
  if (!model.takesOnlySteps || (targets.length === 0 && (isGuided || !model.hasExits))) return yield* searching;
  // The distances are measured once the search has shown that it would take longer without them.
  const sharpenAt = meter.effort + task.board.size * (targets.length + 1) * EFFORT_A_DISTANCE.value;
  for (; meter.effort < sharpenAt || !meter.canAfford(task.board.size * (targets.length + 4) * 16); yield) {
    const step = searching.next();
    if (step.done) return step.value;
  }
  const estimate = withPromised(model, yield* makeTourEstimate(model, targets, meter)) as Estimate;
  yield* general.sharpen(estimate);
  for (const weight of targets.length < 2 ? [] : HEURISTIC_WEIGHTS) {
    const weighted: Estimate = (cell, state, before) => estimate(cell, state, before) * weight;
    const side = new Strand(meter, function* (own) {
      return yield* new GeneralSearch(model, weighted, isWon, own).run();
    });
    for (const began = meter.effort; side.ending === undefined; yield) {
      if ((meter.effort - began) * SIDE_SHARE.value > side.meter.effort) side.step();
      else {
        const step = searching.next();
        if (step.done) return step.value;
      }
    }
    meter.lent -= side.meter.used;
    if (typeof side.ending === "object" && side.ending.value !== undefined) meter.offer(side.ending.value);
  }
  return yield* searching;
}

export const generalKernel: Kernel = {
  supports: -1,
  isStable: true,
  avoids: true,
  attempt: (task, _passability, meter) => searchGenerally(task, meter),
};
