/** What games ask besides a route: a field for many walkers, the cells in reach, and the turns of a path. */

import { DIRECTIONS, type Direction, DX, DY } from "../level/directions.js";
import { LevelError } from "../level/errors.js";
import { show } from "../level/phrases.js";
import { cellAt, checkPath } from "../level/points.js";
import { hasStopsAhead, readAnyTask, readTask, requireGoal } from "../level/task.js";
import type { LevelDocument, Point, Query } from "../level/types.js";
import { now } from "../search/clock.js";
import { Meter, type Work } from "../search/meter.js";
import { groundFor } from "../search/plain/ground.js";
import { isPlain } from "../search/plain/kernel.js";
import { spreadCosts } from "../search/plain/spread.js";
import { visitCells } from "../search/reach.js";
import { Run } from "../search/run.js";
import { terrainOf } from "../search/terrain.js";
import { boardOf, type Level } from "./level.js";

/** The least cost from every cell to a goal, as the level was when it was made. */
export interface DistanceField {
  /** Row by row. Infinity where the goal cannot be reached. */
  readonly costs: Float64Array;
  costAt(point: Point): number;
  /** The first move of a best route; undefined on the goal, and where there is no route. */
  directionAt(point: Point): Direction | undefined;
  /** The cell that this move enters. */
  next(point: Point): Point | undefined;
}

export type FieldQuery = Pick<Query, "to" | "inventory" | "breaks" | "state" | "avoid">;

/** One search for any number of walkers who share a goal and whom nothing on the way can change. */
export function distanceField(level: Level | LevelDocument, query: FieldQuery = {}): DistanceField {
  const task = readAnyTask(boardOf(level), query);
  const { board, goal, avoid } = task;
  const terrain = terrainOf(task);
  requireGoal(task);
  if (hasStopsAhead(task) || task.progress.uncollected > 0 || !isPlain(terrain)) {
    throw new LevelError(
      "unsupported",
      'A distance field needs a goal that is only a place, and a walker whom nothing changes: no "via", checkpoints, ' +
        '"collect", breaks, teleporters, prices, or doors whose keys lie about. Use "to" and "inventory", or call solve.',
    );
  }
  const costs = new Float64Array(board.size).fill(Infinity);
  const directions = new Int8Array(board.size).fill(-1);
  function* fill(meter: Meter): Work<void> {
    const { grid } = yield* groundFor(board, terrain, meter);
    yield* grid.linkAll();
    const sources = [...goal.exits].filter((cell) => grid.isPassable(cell));
    yield* spreadCosts(grid, sources, costs, meter, { isBackward: true, avoid, directions });
  }
  for (const _ of fill(new Meter(Infinity)));
  const directionOf = (point: Point): number => directions[cellAt(board, point)];
  return {
    costs,
    costAt: (point) => costs[cellAt(board, point)],
    directionAt: (point) => DIRECTIONS[directionOf(point)],
    next(point) {
      const direction = directionOf(point);
      return direction < 0 ? undefined : { x: point.x + DX[direction], y: point.y + DY[direction] };
    },
  };
}

export interface Reach {
  /** After a limit the costs are right, but cells are missing. */
  status: "complete" | "limit";
  /** Cheapest first, beginning with the walker's own cell. */
  cells: (Point & { cost: number })[];
}

export type ReachQuery = Pick<Query, "from" | "inventory" | "breaks" | "state" | "avoid" | "limits">;

/** The cells on which the walker can stand for at most `budget`, under every rule. The level's goal plays no part. */
export function cellsInReach(level: Level | LevelDocument, budget: number, query: ReachQuery = {}): Reach {
  const run = new Run(query?.limits ?? {}, now());
  const task = readTask(boardOf(level), query);
  if (!(typeof budget === "number" && budget >= 0)) {
    throw new LevelError("bad-value", `The budget must be a number, 0 or more, but it is ${show(budget)}.`);
  }
  const cells: Reach["cells"] = [];
  const seen = new Set<number>();
  const ending = run.advance(
    visitCells(task, run.meter, (cell, cost) => {
      if (cost > budget * (1 + 1e-12)) return true;
      if (!seen.has(cell)) cells.push({ ...task.board.pointOf(cell), cost });
      seen.add(cell);
      return false;
    }),
  );
  return { status: ending?.done ? "complete" : "limit", cells };
}

/** The ends of a path, and the points at which it turns or teleports. */
export function turningPoints(path: readonly Point[]): Point[] {
  checkPath(path);
  return path.filter(({ x, y }, index) => {
    const [before, after] = [path[index - 1], path[index + 1]];
    if (before === undefined || after === undefined) return true;
    const [dx, dy] = [x - before.x, y - before.y];
    return after.x - x !== dx || after.y - y !== dy || Math.max(Math.abs(dx), Math.abs(dy)) !== 1;
  });
}
