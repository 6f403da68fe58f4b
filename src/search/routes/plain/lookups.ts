/** What the indexes of plain ground answer without a kernel. */

import type { Outline } from "../../../game/bare-route.js";
import type { Task } from "../../../game/task.js";
import type { Board } from "../../../level/board.js";
import { Feature } from "../../../rules/index.js";
import { Spread } from "../../graph/spread.js";
import { now } from "../../scheduler/clock.js";
import { Meter, runToEnd, STEPS_PER_CALL, stretch, type Work } from "../../scheduler/meter.js";
import type { Run } from "../../scheduler/run.js";
import { kindAt, type Passability, passabilityOf, SOLID } from "../../task/passability.js";
import { plainPassabilityOf } from "../../task/still.js";
import type { Indexes, Visit } from "../indexes.js";
import { isPlain } from "./kernel.js";
import { REACHED, SEARCHING } from "./leg.js";
import { knownGrid, plainMemory, preparedGridFor } from "./prepared-grid.js";

/** Builds the indexes for a walker, if it is plain. */
function* prepare(task: Task): Work<void> {
  const passability = plainPassabilityOf(task);
  if (!isPlain(passability)) return;
  // A slice that ended before the grid is kept would leave nothing for the next one.
  const prepared = runToEnd(preparedGridFor(task.board, passability, new Meter(Infinity)));
  while (prepared.build()) yield;
}

/** Whether a route can have no event, and so needs no playing, and its points are plain sums. */
const isEventless = (board: Board): boolean =>
  board.atlas === undefined && board.usedTiles.every(({ isBare, isMarked }) => isBare || !isMarked);

function solveAtOnce(task: Task, run: Run): Outline | undefined {
  const { meter } = run;
  const { board, goal, start, query } = task;
  const { grids } = board.kept(plainMemory);
  if (grids.length === 0 || goal.isOwn || goal.exits.size !== 1 || goal.via.length > 0) return undefined;
  if (task.avoid !== undefined || query.stableRoute || query.limits !== undefined || !board.cached(isEventless))
    return undefined;
  const passability = plainPassabilityOf(task);
  const prepared = isPlain(passability) ? knownGrid(board, passability) : undefined;
  const [end] = goal.exits;
  const { subgoals, components } = prepared ?? {};
  if (!prepared || !subgoals || !components || components[start] === 0 || components[start] !== components[end])
    return undefined;
  prepared.user = meter;
  if (!subgoals.begin(start, end)) return undefined;
  let status = SEARCHING;
  for (let calls = 0; calls < stretch(16) && status === SEARCHING; calls++)
    status = subgoals.advance(stretch(STEPS_PER_CALL));
  if (status !== REACHED) return undefined;
  meter.kernel = subgoals.kernel;
  meter.states += subgoals.expansions;
  run.ms = now() - run.began;
  return subgoals.outline(!query.omitPath);
}

/** The components say exactly what can be reached only while they are up to date and every move can be undone. */
function componentsOf(task: Task): Int32Array | undefined {
  const passability = passabilityOf(task);
  const isGround = isPlain(passability) && !(passability.features & Feature.teleport) && task.avoid === undefined;
  const prepared = isGround ? knownGrid(task.board, passability) : undefined;
  const isExact =
    prepared?.isIndexed &&
    prepared.dissection === undefined &&
    prepared.grid.into === prepared.grid.out &&
    prepared.grid.isPassable(task.start);
  return isExact ? prepared.components : undefined;
}

/** The level lends its spread, so that a small reach costs little on a large map. */
function* visitPlainCells(
  task: Task,
  passability: Passability,
  budget: number,
  meter: Meter,
  visit: Visit,
): Work<void> {
  const prepared = yield* preparedGridFor(task.board, passability, meter);
  const { grid } = prepared;
  const spread = prepared.idleSpread ?? new Spread(task.board.size, false, meter);
  prepared.idleSpread = undefined;
  spread.lendTo(meter);
  spread.offer(task.start, 0, -1);
  let isPaused = false;
  const expand = (cell: number): boolean => {
    if (spread.costs[cell] > budget) return true;
    visit(cell, spread.costs[cell]);
    grid.offerStepsFrom(spread, cell, spread.costs[cell], task.avoid);
    isPaused = ++meter.states >= meter.pauseAt;
    return isPaused;
  };
  do {
    if (isPaused) yield;
    isPaused = false;
    yield* spread.run(expand);
  } while (isPaused);
  spread.clear();
  prepared.idleSpread = spread;
}

function visitCells(task: Task, budget: number, meter: Meter, visit: Visit): Work<void> | undefined {
  const passability = plainPassabilityOf(task);
  const isGround = isPlain(passability) && !(passability.features & Feature.teleport);
  if (!isGround || kindAt(task, passability, task.start) === SOLID) return undefined;
  return visitPlainCells(task, passability, budget, meter, visit);
}

export const plainIndexes: Indexes = { prepare, solveAtOnce, componentsOf, visitCells };
