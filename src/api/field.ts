/** A field for many walkers who share a goal. */

import * as v from "valibot";
import { readAnyTask } from "../game/read-query.js";
import { isOnlyAPlace, requireGoal } from "../game/task.js";
import type { Board } from "../level/board.js";
import { DIRECTIONS, type Direction } from "../level/directions.js";
import { LevelError } from "../level/errors.js";
import { pointLabel } from "../level/phrases.js";
import { cellAt, checkPath } from "../level/points.js";
import { described, field } from "../level/schema.js";
import type { Air, LevelDocument, Point, Query } from "../level/types.js";
import { validate } from "../level/validate.js";
import { gravity } from "../rules/gravity.js";
import { FULL_ENGINE } from "../search/full-engine.js";
import { exitsOf, measureField, refugesFrom, type Sources } from "../search/routes/plain/field.js";
import { isPlain } from "../search/routes/plain/kernel.js";
import { preparedGridFor } from "../search/routes/plain/prepared-grid.js";
import { type Meter, now, Run, type Work } from "../search/scheduler/index.js";
import { StateField, suitsStateField } from "../search/state-field.js";
import { CompiledTask, withStillHooks } from "../search/task/index.js";
import { withSize } from "../search/walker.js";
import type { Level } from "./compiled-level.js";
import { boardOf } from "./level.js";

/** A cell, and under `gravity` what a walker in the air has left there. One who has no `air` begins to fall. */
export interface FieldPoint extends Point {
  air?: Air;
}

/** The least cost from every cell to a goal, as the level was when it was made. */
export interface DistanceField {
  /** Row by row. Infinity where the goal cannot be reached. */
  readonly costs: Float64Array;
  costAt(point: FieldPoint): number;
  /** The first move of a best route; undefined on the goal, and where there is no route. */
  directionAt(point: FieldPoint): Direction | undefined;
  /** The cell that this move enters, which may be a teleporter. Where tiles slide or the walker falls, it is where the move ends. */
  next(point: FieldPoint): FieldPoint | undefined;
  /**
   * A field that leads away from the goals, round corners and not into them. Ending on a cell is worth `factor` times its cost here, 1.2 by
   * default; a larger one risks more to get further. Call it before the level is edited.
   */
  flee(factor?: number): DistanceField;
}

/** The goal of a distance field, and the walker for whom it holds. */
export interface FieldQuery
  extends Pick<
    Query,
    "to" | "within" | "inventory" | "breaks" | "state" | "avoid" | "passive" | "size" | "costs" | "limits"
  > {
  /** In place of `to`: goals, each with what it costs to end there. That is 0 by default, and may be negative. */
  sources?: readonly (Point & { cost?: number })[];
}

const finite = v.pipe(v.number(), v.finite());
const sourcesSchema = described(
  v.pipe(v.array(described(v.object({ cost: field(finite, "a number") }), "a point")), v.nonEmpty()),
  "a list of at least one point, each with a cost or without",
);
const factorSchema = described(
  v.pipe(finite, v.gtValue(0), v.maxValue(1e6)),
  "a number above 0 and up to 1e6, such as 1.2",
);

function readSources({ board }: CompiledTask, points: NonNullable<FieldQuery["sources"]>): Sources {
  const costs = new Map<number, number>();
  for (const point of points) {
    const cell = board.cellOf(point, "sources");
    costs.set(cell, Math.min(costs.get(cell) ?? Infinity, point.cost ?? 0));
  }
  return {
    cells: costs.keys(),
    costOf: (cell) => costs.get(cell) ?? Infinity,
    areAlike: new Set(costs.values()).size === 1,
  };
}

function refuseOnStates(what: string): never {
  throw new LevelError(
    "unsupported",
    `${what} needs a plain walker, so no gravity, no slides and nothing deadly. Try "passive".`,
  );
}

/** A part of a field would mislead its walkers, so a limit is an error. */
function withinLimits<Result>({ query }: CompiledTask, measure: (meter: Meter) => Work<Result>): Result {
  const run = new Run(query.limits ?? {}, now());
  const ending = run.advance(measure(run.meter));
  if (ending?.done) return ending.value;
  throw new LevelError("too-large", `The field reached its limit of ${ending?.limit}. Raise it in "limits".`);
}

/** The caller may hand the buffer to a worker. */
function withOwnBuffer(costs: Float64Array): Float64Array {
  return costs.byteLength === costs.buffer.byteLength ? costs : costs.slice();
}

/** The task's own board may be one that is made from the `level`. */
function fieldOfCells(level: Board, task: CompiledTask, sources: Sources): DistanceField {
  const { board } = task;
  const { version } = level;
  const { grid, paths } = withinLimits(task, function* (meter) {
    const { grid } = yield* preparedGridFor(task, meter);
    return { grid, paths: yield* measureField(task, grid, sources, meter) };
  });
  const { links } = paths;
  const costs = withOwnBuffer(paths.costs);
  const directionOf = (point: Point): number => {
    const cell = cellAt(board, point);
    return costs[cell] === Infinity ? -1 : links[cell];
  };
  return {
    costs,
    costAt: (point) => costs[cellAt(board, point)],
    directionAt: (point) => DIRECTIONS[directionOf(point)],
    next(point) {
      const direction = directionOf(point);
      return direction < 0 ? undefined : board.pointBeside(board.find(point), direction);
    },
    flee(factor = 1.2) {
      validate(factorSchema, factor, "factor");
      if (level.version !== version)
        throw new LevelError("level-changed", "The level was edited after this field was made. Make a new field.");
      return fieldOfCells(level, task, refugesFrom(costs, factor, task, grid));
    },
  };
}

function fieldOfStates(task: CompiledTask): DistanceField {
  const { board } = task;
  const field = withinLimits(task, function* (meter) {
    return yield* new StateField(task, meter).measure();
  });
  const stateAt = (point: FieldPoint): number => {
    const cell = cellAt(board, point);
    if (point.air !== undefined) validate(v.object({ ...gravity.stateFields }), { air: point.air }, "point");
    const id = field.stateAt(cell, point.air);
    if (id >= 0 || field.stateAt(cell, undefined) < 0) return id;
    throw new LevelError(
      "bad-value",
      `No jump reaches ${pointLabel(point)} with up ${point.air?.up} and side ${point.air?.side}. Use what next returned, or leave air out.`,
    );
  };
  return {
    costs: withOwnBuffer(field.costs),
    costAt: (point) => field.costOf(stateAt(point)),
    directionAt: (point) => DIRECTIONS[field.bestMoveOf(stateAt(point))?.direction ?? -1],
    next(point) {
      const move = field.bestMoveOf(stateAt(point));
      return move && { ...board.pointOf(move.cell), ...(move.air && { air: move.air }) };
    },
    flee: () => refuseOnStates("flee"),
  };
}

/**
 * One search for any number of walkers who share a goal and whom nothing on the way can change.
 *
 * @example
 * const field = distanceField({ map: ["...>"] });
 * console.log(field.costAt({ x: 0, y: 0 }), field.directionAt({ x: 0, y: 0 })); // 3 right
 */
export function distanceField(level: Level | LevelDocument, query: FieldQuery = {}): DistanceField {
  const board = boardOf(level);
  const { sources, ...rest } = query ?? {};
  if (sources !== undefined) validate(sourcesSchema, sources, "query.sources");
  if (sources !== undefined) checkPath(sources, "query.sources");
  if ((rest as Query).fromAnywhere)
    throw new LevelError("unsupported", 'A distance field does not take "fromAnywhere". Leave it out, or call solve.');
  if (sources !== undefined && (rest.to ?? rest.within) !== undefined)
    throw new LevelError("unsupported", '"sources" are the whole goal. Leave out "to" and "within".');
  const asked = new CompiledTask(
    withSize(readAnyTask(board, sources ? { ...rest, to: sources } : rest), FULL_ENGINE, false),
  );
  const task = withStillHooks(asked);
  requireGoal(task.source);
  if (isOnlyAPlace(task.source) && isPlain(task))
    return fieldOfCells(board, task, sources ? readSources(task, sources) : exitsOf(task));
  if (isOnlyAPlace(task.source) && suitsStateField(asked))
    return sources?.some(({ cost }) => cost) ? refuseOnStates("A source with a cost") : fieldOfStates(asked);
  throw new LevelError(
    "unsupported",
    'A distance field needs a goal that is only a place, and a walker whom nothing changes: no "via", checkpoints, ' +
      '"collect", breaks, prices, tiles that change, or doors and boosts whose items lie about. Use "to" with "passive" or "inventory", or call solve.',
  );
}
