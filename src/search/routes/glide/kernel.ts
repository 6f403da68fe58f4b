/**
 * Ice, conveyors, deadly ground and the cost of turning, read straight from the map.
 *
 * Preconditions: 4 moves, nothing that changes, no step for free, and a place as the whole goal.
 */
import type { Rule } from "../../../game/rule.js";
import { HOOKS } from "../../../game/rule-set.js";
import { hookedRulesOf } from "../../../game/setup.js";
import { isOnlyAPlace, type Task } from "../../../game/task.js";
import { deadly } from "../../../rules/deadly.js";
import { Feature } from "../../../rules/index.js";
import { moveCost } from "../../../rules/move-cost.js";
import { slide } from "../../../rules/slide.js";
import { turnCost } from "../../../rules/turn-cost.js";
import { wait } from "../../../rules/wait.js";
import type { Meter } from "../../scheduler/meter.js";
import { MoveGrid } from "../../task/moves.js";
import { kindAt, OPEN, type Passability } from "../../task/passability.js";
import type { Kernel, Searching } from "../kernel.js";
import { Course } from "./course.js";
import { SlidingSearch } from "./sliding.js";
import { Terrain } from "./terrain.js";
import { MOST_STEP, TurningSearch } from "./turning.js";

const TURNING_RULES: readonly Rule[] = [turnCost, moveCost, wait];
const SLIDING_RULES: readonly Rule[] = [...TURNING_RULES, slide, deadly];

function* search(task: Task, passability: Passability, onlyTurns: boolean, meter: Meter): Searching {
  const { board, goal, start } = task;
  const course = new Course(task);
  const isSmallWhole = (cost: number): boolean => Number.isInteger(cost) && cost <= MOST_STEP / 2;
  meter.kernel = "sliding";
  if (goal.exits.has(start)) return { cost: 0, actions: [] };
  const costs = [...course.extras, course.turnCost, ...board.usedTiles.map(({ cost }) => cost)];
  if (onlyTurns && course.turnCost > 0 && costs.every(isSmallWhole) && kindAt(task, passability, start) === OPEN) {
    const grid = new MoveGrid(board, passability, -1, meter);
    yield* grid.readTraits();
    meter.kernel = "turning";
    const found = yield* new TurningSearch(course, grid, meter).run();
    if (found !== "too dear") return found;
  }
  return yield* new SlidingSearch(course, new Terrain(task, passability), meter).run();
}

export const glideKernel: Kernel = {
  supports: HOOKS | Feature.start | Feature.exit | Feature.cost | Feature.oneWay | Feature.unless,
  isStable: true,
  attempt(task, passability, meter) {
    const { board, goal, avoid, resumed } = task;
    const isPlace = goal.exits.size > 0 && isOnlyAPlace(task) && avoid === undefined && !resumed?.stuck;
    if (!isPlace || board.settings.moves !== 4 || passability.exceptions.size > 0) return undefined;
    const rules = hookedRulesOf(task);
    if (board.usedTiles.some(({ cost }) => cost === 0) || !rules.every((rule) => SLIDING_RULES.includes(rule)))
      return undefined;
    return search(
      task,
      passability,
      rules.every((rule) => TURNING_RULES.includes(rule)),
      meter,
    );
  },
};
