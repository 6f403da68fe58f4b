/** Playing by hand: the first state, the moves from a state, and the replay of a whole path. */

import { withAvoidedTiles } from "../level/avoid.js";
import { DIRECTIONS, type Direction, directionOf } from "../level/directions.js";
import { LevelError } from "../level/errors.js";
import { isWon } from "../level/goal.js";
import { listAmounts } from "../level/items.js";
import { pointLabel } from "../level/phrases.js";
import { checkPath } from "../level/points.js";
import { type Journal, type Move, move, priceOf } from "../level/rules.js";
import { readTask, type Task, toState } from "../level/task.js";
import type { LevelDocument, Point, Query, RouteEvent, State, StateInput } from "../level/types.js";
import { boardOf, type Level } from "./level.js";

export interface LegalMove {
  direction: Direction;
  cost: number;
  /** The cell entered, followed by its target if it is a teleporter. */
  path: Point[];
  events: RouteEvent[];
  state: State;
  won: boolean;
}

export type Replay =
  | { legal: true; cost: number; moves: number; events: RouteEvent[]; state: State; won: boolean }
  /** `move` counts from 1; 0 is a wrong first cell. */
  | { legal: false; move: number; reason: string };

export function initialState(level: Level | LevelDocument, query: Query = {}): State {
  const task = readTask(boardOf(level), query);
  return toState(task, task.progress, task.start);
}

/** Every legal move from a state; none once the level is won. `query` may replace the goal or the breaks. */
export function legalMoves(level: Level | LevelDocument, state: StateInput, query: Query = {}): LegalMove[] {
  if (state === undefined)
    throw new LevelError("missing-field", "legalMoves needs a state. Get one from initialState.");
  const task = withAvoidedTiles(readTask(boardOf(level), { ...query, state }));
  const { board, goal, progress, start } = task;
  const moves: LegalMove[] = [];
  if (isWon(goal, progress, start)) return moves;
  for (let direction = 0; direction < board.rules.moves; direction++) {
    const journal: Journal = { move: 1, events: [] };
    const made = move(task, progress, start, direction, journal);
    if (!made.legal) continue;
    const cells = board.tileAt(made.entered).teleport < 0 ? [made.entered] : [made.entered, made.landed];
    moves.push({
      direction: DIRECTIONS[direction],
      cost: made.cost,
      path: cells.map((cell) => board.pointOf(cell)),
      events: journal.events,
      state: toState(task, made.progress, made.landed),
      won: isWon(goal, made.progress, made.landed),
    });
  }
  return moves;
}

/** Walks a path under the rules. */
export function replay(level: Level | LevelDocument, path: readonly Point[], query: Query = {}): Replay {
  const task = withAvoidedTiles(readTask(boardOf(level), query));
  const { board, goal } = task;
  checkPath(path);
  const journal: Journal = { move: 0, events: [...task.events] };
  const illegal = (reason: string): Replay => ({ legal: false, move: journal.move, reason });
  if (path.length === 0 || board.find(path[0]) !== task.start) {
    return illegal(`the path must begin at ${board.label(task.start)}`);
  }
  const progress = task.progress.clone();
  let [cell, cost] = [task.start, 0];
  for (let index = 1; index < path.length; index++) {
    journal.move++;
    if (isWon(goal, progress, cell)) return illegal(`the level was already won at ${board.label(cell)}`);
    const [from, to] = [path[index - 1], path[index]];
    const direction = directionOf(to.x - from.x, to.y - from.y);
    if (direction < 0 || direction >= board.rules.moves) {
      return illegal(`${pointLabel(to)} is not one move from ${board.label(cell)}`);
    }
    const made = move(task, progress, cell, direction, journal, true);
    if (!made.legal) return illegal(explainRefusal(task, made, DIRECTIONS[direction], to));
    if (
      board.tileAt(made.entered).teleport >= 0 &&
      (++index === path.length || board.find(path[index]) !== made.landed)
    ) {
      return illegal(`the teleporter at ${board.label(made.entered)} must be followed by ${board.label(made.landed)}`);
    }
    cell = made.landed;
    cost += made.cost;
  }
  const state = toState(task, progress, cell);
  return { legal: true, cost, moves: journal.move, events: journal.events, state, won: isWon(goal, progress, cell) };
}

export function explainRefusal(
  { board }: Task,
  refused: Move & { legal: false },
  direction: Direction,
  to: Point,
): string {
  const { cell, progress } = refused;
  const [here, tile] = [board.label(cell), board.tileAt(cell)];
  switch (refused.why) {
    case "edge":
      return `${pointLabel(to)} lies outside the map`;
    case "leave":
      return `${here} cannot be left going ${direction}`;
    case "enter":
      return `${pointLabel(to)} cannot be entered going ${direction}`;
    case "corner":
      return `the move from ${here} to ${pointLabel(to)} cuts a corner`;
    case "unbreakable":
      return `${here} is an unbreakable wall`;
    case "wall":
      return `${here} is a wall, and no break is left`;
    case "needs":
      return `${here} needs ${listAmounts(tile.needs)}`;
    case "forbids":
      return `${here} forbids ${tile.forbids.filter((item) => progress.count(item) > 0).join(", ")}`;
    case "price":
      return `${here} costs ${listAmounts(priceOf(board, progress, cell))}, which is more than is held`;
  }
}
