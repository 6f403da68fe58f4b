/** A* for each leg of a route, with no index. Exact because nothing on plain ground changes the walker. */

import { inPathForm } from "../game/bare-route.js";
import { summaryOf } from "../game/goal.js";
import { readAvoid, readGoal, readStart, requireTypedPoints } from "../game/read-query.js";
import { copyUsualQuery } from "../game/usual-query.js";
import type { Board } from "../level/board.js";
import { DIRECTIONS, directionOf } from "../level/directions.js";
import { LevelError } from "../level/errors.js";
import { requireTrueCost } from "../level/tile.js";
import type { LevelDocument, Query, Route } from "../level/types.js";
import { validate } from "../level/validate.js";
import type { Searching } from "../search/routes/kernel.js";
import { CellSearch } from "../search/routes/plain/cell-search.js";
import { REACHED, SEARCHING } from "../search/routes/plain/leg.js";
import { now } from "../search/scheduler/clock.js";
import { type FoundCells, type Meter, STEPS_PER_CALL } from "../search/scheduler/meter.js";
import { Run } from "../search/scheduler/run.js";
import type { SolveResult } from "../search/search.js";
import { createLevel, type Ground, groundOf, type PlainLevel } from "./level.js";
import { PLAIN_RULES, refuse } from "./rules.js";

/** The parts of a query that need no state. */
export type PlainQuery = Pick<Query, "from" | "to" | "via" | "avoid" | "limits" | "omitPath" | "pathForm">;

function* searchLegs(
  ground: Ground,
  start: number,
  stops: readonly (readonly number[])[],
  avoid: ReadonlyMap<number, number> | undefined,
  meter: Meter,
): Searching<FoundCells & { ends: number[] }> {
  const { grid } = ground;
  const cells = [start];
  const ends: number[] = [];
  let cost = 0;
  for (const stop of stops) {
    const from = cells[cells.length - 1];
    if (!stop.includes(from)) {
      const goals = stop.filter((cell) => grid.isPassable(cell) && avoid?.get(cell) !== Infinity);
      if (goals.length === 0) return undefined;
      ground.search ??= new CellSearch(grid, meter);
      const { search } = ground;
      const before = meter.states;
      search.begin(from, goals, avoid, undefined, undefined, meter);
      for (let status = SEARCHING; status !== REACHED; ) {
        status = search.advance(meter.allowance(STEPS_PER_CALL));
        meter.states = before + search.expansions;
        meter.prove(cost + search.lowerBound);
        if (status === SEARCHING) yield;
        else if (status !== REACHED) return undefined;
      }
      const leg = search.route();
      for (let index = 1; index < leg.cells.length; index++) cells.push(leg.cells[index]);
      cost += leg.cost;
    }
    ends.push(cells.length - 1);
  }
  return { cost, cells, ends };
}

function toRoute(board: Board, { cost, cells }: FoundCells, viaEnds: number[], { omitPath }: Query): Route {
  const { width } = board;
  const route: Route = { cost, moves: cells.length - 1, path: [], actions: [], events: [] };
  route.events = viaEnds.map((move, index) => ({ move, at: board.pointOf(cells[move]), kind: "via", index }));
  for (let index = 0; index < cells.length && !omitPath; index++) {
    const [from, to] = [cells[index - 1], cells[index]];
    route.path.push(board.pointOf(to));
    if (index > 0)
      route.actions.push(
        DIRECTIONS[directionOf((to % width) - (from % width), ((to / width) | 0) - ((from / width) | 0))],
      );
  }
  return route;
}

/**
 * Finds a route of least cost, proves that there is none, or stops at a limit. The result has the shape and the cost that
 * `solve` of "latchpath" gives, and the same query always gets the same route.
 *
 * @example
 * const level = createLevel({ map: [[0, 0, 0], [1, 1, 0]] });
 * console.log(solve(level, { from: { x: 0, y: 0 }, to: { x: 2, y: 1 } }).cost); // 3
 */
export function solve(level: PlainLevel | LevelDocument, query: PlainQuery = {}): SolveResult {
  const began = now();
  const ground = groundOf(createLevel(level));
  const { board } = ground.grid;
  if (copyUsualQuery(query) === undefined) {
    refuse(Object(query), "state breaks nearest", "The query");
    validate(PLAIN_RULES.querySchema, query, "query");
  }
  if (query.pathForm === "typed") requireTypedPoints(board);
  const summary = summaryOf(board);
  const { via, exits } = readGoal(board, query) ?? summary.goal;
  const start = readStart(board, summary.start, query);
  const stops = [...via.map((cell) => [cell]), ...(exits.size > 0 ? [[...exits]] : [])];
  if (!ground.grid.isPassable(start))
    throw new LevelError(
      "start-on-wall",
      `The walker begins on the wall at ${board.label(start)}. Start on an open cell.`,
    );
  if (stops.length === 0) throw new LevelError("no-goal", 'The level has no exit. Add ">", or name a goal with "to".');
  const run = new Run(query.limits ?? {}, began);
  const { meter } = run;
  const ending = run.advance(searchLegs(ground, start, stops, readAvoid(board, query), meter));
  const stats = { kernel: "a-star", states: meter.states, ms: run.ms, bytes: meter.used };
  if (!ending?.done) return { status: "limit", limit: ending?.limit ?? "states", lowerBound: meter.lowerBound, stats };
  const found = ending.value;
  if (found === undefined) return { status: "unsolvable", stats };
  requireTrueCost(found.cost);
  return {
    status: "solved",
    ...inPathForm(toRoute(board, found, found.ends.slice(0, via.length), query), query),
    stats,
  };
}
