/** Plays the moves that a search has found, and so learns their cost, their cells and their events. */
import type { Route } from "../level/types.js";
import { Play } from "./play.js";
import type { Task } from "./task.js";
import { Telling } from "./telling.js";

/** A legal game. A shortcut, for which every move is one step, may list cells in place of actions. */
export type Moves =
  | { readonly actions: ArrayLike<number>; readonly cells?: undefined }
  /** The first cell, then every cell entered; a teleporter is followed by its landing. */
  | { readonly cells: ArrayLike<number>; readonly actions?: undefined };

/** The route ends early if it wins early. */
export function toRoute(task: Task, moves: Moves): Route {
  return moves.cells === undefined ? playActions(task, moves.actions) : playCells(task, moves.cells);
}

function playActions(task: Task, actions: ArrayLike<number>): Route {
  const { board } = task;
  const hasPath = !task.query.omitPath;
  const play = new Play(task);
  play.events.push(...task.events);
  const route: Route = { cost: 0, moves: 0, path: [], actions: [], events: play.events };
  if (hasPath) route.path.push(board.pointOf(task.start));
  for (; route.moves < actions.length && !play.isWon; route.moves++) {
    route.cost += play.stepAsFound(actions[route.moves]);
    if (!hasPath) continue;
    route.actions.push(play.game.actions[actions[route.moves]]);
    for (const cell of play.cells) route.path.push(board.pointOf(cell));
  }
  return route;
}

/** A move onto bare ground only has a cost, so a plain route is told without a game being set up. */
function playCells(task: Task, cells: ArrayLike<number>): Route {
  const { board } = task;
  const told = new Telling(task, cells);
  const events = [...task.events];
  // Where steps cost nothing, a least route may lead away from a start that has already won.
  let play = cells.length > 1 && task.goal.exits.has(cells[0]) ? new Play(task) : undefined;
  while (!play?.isWon && told.passBareGround()) {
    play ??= new Play(task);
    play.events = events;
    play.moves = told.moves;
    play.state.cell = cells[told.index];
    const direction = told.advance();
    told.cost += play.stepAsFound(direction);
    if (board.tileAt(cells[told.index]).jump >= 0) told.land();
  }
  return told.finish(events);
}
