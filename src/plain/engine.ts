/** The engine of "latchpath/plain": A* for each leg of a route, with no index. Exact because nothing on plain ground changes the walker. */

import { isEmptyGoal } from "../game/goal.js";
import { ceilingOf, type Task } from "../game/task.js";
import { DIRECTIONS } from "../level/directions.js";
import { LevelError } from "../level/errors.js";
import { scanByLoop } from "../level/id-counts.js";
import type { Route } from "../level/types.js";
import type { Engine } from "../search/engine.js";
import type { Searching } from "../search/routes/kernel.js";
import { joinCells, stopsOf } from "../search/routes/legs/chain.js";
import { CellSearch } from "../search/routes/plain/cell-search.js";
import { type GoalSearch, searchGoals } from "../search/routes/plain/goals.js";
import { runLeg } from "../search/routes/plain/leg.js";
import type { Found, FoundCells, Meter } from "../search/scheduler/index.js";
import { type CompiledTask, gridFor, type MoveGrid } from "../search/task/index.js";
import { PLAIN_RULES } from "./rules.js";

/** The working space of each grid. */
const searches = new WeakMap<MoveGrid, CellSearch>();

function* searchCells(task: CompiledTask, meter: Meter): Searching {
  const { avoid } = task;
  const grid = gridFor(task);
  const searchBest: GoalSearch = (from, goals, ceiling, report) => {
    const search = searches.get(grid) ?? new CellSearch(grid, meter);
    searches.set(grid, search);
    search.begin(from, goals, meter, task);
    return runLeg(search, meter, report, ceiling) as Searching<FoundCells>;
  };
  meter.kernel = "a-star";
  const legs: ArrayLike<number>[] = [[task.start]];
  let from = task.start;
  let cost = 0;
  for (const stop of stopsOf(task)) {
    if (stop.includes(from)) continue;
    const goals = stop.filter((cell) => grid.isPassable(cell) && avoid?.get(cell) !== Infinity);
    const report = (bound: number): void => meter.prove(cost + bound);
    const leg = yield* searchGoals(task, grid, from, goals, ceilingOf(task.query), report, searchBest);
    if (leg === undefined) return undefined;
    legs.push(leg.cells);
    from = leg.cells[leg.cells.length - 1];
    cost += leg.cost;
  }
  return { cost, cells: joinCells(legs, 1) };
}

/** The only events are the via points. Steps too cheap to show in a sum may lead past one exit to another, and the first ends the route. */
function tell({ board, goal, query }: Task, found: Found): Route {
  const { cost, cells } = found as FoundCells;
  const route: Route = { cost, moves: 0, path: [], actions: [], events: [] };
  const { path, actions, events } = route;
  for (let move = 0; move < cells.length; move++) {
    const cell = cells[move];
    while (goal.via[events.length] === cell)
      events.push({ move, at: board.pointOf(cell), kind: "via", index: events.length });
    route.moves = move;
    if (!query.omitPath) path.push(board.pointOf(cell));
    if (!query.omitPath && move > 0) actions.push(DIRECTIONS[board.directionBetween(cells[move - 1], cell)]);
    if (events.length === goal.via.length && goal.exits.has(cell)) break;
  }
  return route;
}

export const PLAIN_ENGINE: Engine = {
  rules: PLAIN_RULES,
  scan: scanByLoop,
  begin(task) {
    if (isEmptyGoal(task.goal))
      throw new LevelError("no-goal", 'The level has no exit. Add ">", or name a goal with "to".');
    return task;
  },
  tell,
  kernels: [
    {
      supports: ["start", "exit", "oneWay", "obstacle", "cost", "diagonals", "stops", "avoid", "stableRoute"],
      search: searchCells,
    },
  ],
};
