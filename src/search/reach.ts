/** The least cost of standing on each cell, whatever is held on arrival. */

import type { PackedState } from "../game/state.js";
import { type Task, withExits } from "../game/task.js";
import type { Engine } from "./engine.js";
import { allocate } from "./graph/arrays.js";
import { Spread } from "./graph/spread.js";
import { GeneralSearch } from "./routes/general/a-star.js";
import type { Visit } from "./routes/indexes.js";
import type { Meter, Work } from "./scheduler/meter.js";
import { buildModel } from "./task/build.js";
import { DROPPED, type Model } from "./task/model.js";

export function* visitCells(task: Task, budget: number, { indexes }: Engine, meter: Meter, visit: Visit): Work<void> {
  const onPlainGround = indexes?.visitCells(task, budget, meter, visit);
  if (onPlainGround !== undefined) return yield* onPlainGround;
  const model = yield* buildModel(withExits(task, []), "route", meter);
  const isSeen = allocate(Uint8Array, task.board.size, meter);
  let unseen = model.takesOnlySteps ? yield* countCandidates(model, budget, meter) : Infinity;
  const isLast = (state: PackedState, cost: number): boolean => {
    const { cell } = state;
    if (cost > budget) return true;
    if (isSeen[cell] === 1 || model.game.isStuck(state)) return false;
    isSeen[cell] = 1;
    visit(cell, cost);
    return --unseen === 0;
  };
  yield* new GeneralSearch(model, undefined, isLast, meter).run();
}

/** How many cells would be in reach if every gate were open. Once so many are found, no other can be. */
function* countCandidates(model: Model, budget: number, meter: Meter): Work<number> {
  const { grid, task } = model;
  const spread = new Spread(task.board.size, false, meter);
  const isLanding = new Set([task.start, ...model.entries.map(({ jump }) => jump)]);
  let count = 0;
  spread.offer(task.start, 0, -1);
  yield* spread.run((cell) => {
    const cost = spread.costs[cell];
    if (cost > budget) return true;
    const { jump } = model.entryAt(cell);
    if (jump >= 0 && model.entryIds[jump] !== DROPPED) spread.offer(jump, cost, -1);
    if (jump >= 0 && !isLanding.has(cell) && task.board.tileAt(cell).forms.length === 1) return false;
    count++;
    grid.offerStepsFrom(spread, cell, cost, task.avoid);
    return false;
  });
  return count;
}
