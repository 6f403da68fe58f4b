/**
 * Sokoban: a block for each target, on a map of floor and walls.
 *
 * Preconditions: 4 moves, no other rule that acts, a walker who stands on floor, and targets as the whole goal.
 * `push-search.ts` says why it is exact.
 */

import type { Rule } from "../../../game/rule.js";
import { declaredOn, HOOKS } from "../../../game/rule-set.js";
import { hookedRulesOf } from "../../../game/setup.js";
import { isOnlyAPlace, type Task } from "../../../game/task.js";
import { block, pushCost } from "../../../rules/block.js";
import { firstBlocks } from "../../../rules/block-slots.js";
import { Feature } from "../../../rules/index.js";
import { moveCost } from "../../../rules/move-cost.js";
import { target } from "../../../rules/target.js";
import type { Meter } from "../../scheduler/meter.js";
import { kindAt, OPEN, type Passability } from "../../task/passability.js";
import type { Kernel, Searching } from "../kernel.js";
import { SMALL_SHARE, withVerdict } from "../with-verdict.js";
import { PushSearch } from "./push-search.js";
import { Warehouse } from "./warehouse.js";

const HOOKED_RULES: readonly Rule[] = [block, target, moveCost];

/** Beyond these, one step of the work would take too long without a pause. */
const MOST_CELLS = 40_000;
const MOST_BLOCKS = 100;

function* search(task: Task, passability: Passability, blocks: readonly number[], meter: Meter): Searching {
  const { board, start, goal } = task;
  meter.kernel = "blocks";
  const isOpen = (cell: number): boolean => kindAt(task, passability, cell) === OPEN;
  const warehouse = new Warehouse(board, isOpen, [start, ...blocks], goal.others, meter);
  yield* warehouse.measure();
  const step = 1 + (declaredOn(board, moveCost) ?? 0);
  const prices = { step, push: step + (declaredOn(board, pushCost) ?? 0) };
  const squareOf = (cell: number): number => warehouse.squares.get(cell) as number;
  return yield* new PushSearch(warehouse, blocks.map(squareOf), squareOf(start), prices, meter).run();
}

export const blocksKernel: Kernel = {
  supports: HOOKS | Feature.start,
  isStable: true,
  attempt(task, passability, meter) {
    const { board, goal } = task;
    if (goal.others.length === 0 || goal.others.length > MOST_BLOCKS || board.size > MOST_CELLS) return undefined;
    const isPure =
      goal.exits.size === 0 && isOnlyAPlace({ ...task, goal: { ...goal, others: [] } }) && board.settings.moves === 4;
    if (!isPure || task.avoid !== undefined || !hookedRulesOf(task).every((rule) => HOOKED_RULES.includes(rule)))
      return undefined;
    const blocks = firstBlocks(task);
    const isOnFloor = [task.start, ...blocks, ...goal.others].every((cell) => kindAt(task, passability, cell) === OPEN);
    if (blocks.length !== goal.others.length || !isOnFloor) return undefined;
    return withVerdict(task, search(task, passability, blocks, meter), meter, SMALL_SHARE.value);
  },
};
