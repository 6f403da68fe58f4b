/** Turns a kernel's list of cells into a route with points, cost and events. */
import { isWon } from "./goal.js";
import { enter, type Journal, noteTeleport } from "./rules.js";
import type { Task } from "./task.js";
import { Feature } from "./tile.js";
import type { Point, Route } from "./types.js";

const QUIET = Feature.cost | Feature.start | Feature.oneWay;

/** `cells` is legal and lists a teleporter before its target. The route ends early if it wins early. */
export function toRoute(task: Task, cells: ArrayLike<number>): Route {
  const { board, goal, avoid } = task;
  const { width, left, top, tiles, cells: ids } = board;
  const progress = task.progress.clone();
  const journal: Journal = { move: 0, events: [...task.events] };
  const hasPath = !task.query.omitPath;
  const path: Point[] = new Array(hasPath ? cells.length : 0);
  if (hasPath) path[0] = board.pointOf(cells[0]);
  let row = (cells[0] / width) | 0;
  let column = cells[0] - row * width;
  let [straight, diagonal, moves] = [0, 0, 0];
  let via = goal.via[progress.via] ?? -1;
  let landing = false;
  for (let index = 1; index < cells.length; index++) {
    const cell = cells[index];
    const tile = tiles[ids[cell]];
    const y = (cell / width) | 0;
    const x = cell - y * width;
    if (hasPath) path[index] = { x: x + left, y: y + top };
    if (!landing) {
      moves++;
      const cost = avoid === undefined ? tile.cost : tile.cost + (avoid.get(cell) ?? 0);
      if (x === column || y === row) straight += cost;
      else diagonal += cost;
    }
    column = x;
    row = y;
    if (!(tile.features & ~QUIET) && cell !== via && !landing) continue;

    journal.move = moves;
    if (landing) noteTeleport(board, cells[index - 1], journal);
    enter(task, progress, cells[index - 1], cell, journal);
    via = goal.via[progress.via] ?? -1;
    landing = !landing && tile.teleport >= 0;
    if (!landing && isWon(goal, progress, cell)) {
      if (hasPath) path.length = index + 1;
      break;
    }
  }
  return { cost: straight + diagonal * board.rules.diagonal, moves, path, events: journal.events };
}
