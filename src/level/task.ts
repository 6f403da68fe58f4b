/** Query → Task: the game to play and the moment at which it begins. */

import { type Board, checkToggles } from "./board.js";
import { LevelError } from "./errors.js";
import { type Goal, isEmptyGoal, type Survey, surveyOf } from "./goal.js";
import { type Amounts, readItems } from "./items.js";
import { entryOf, Progress } from "./progress.js";
import { begin, type Game, type Journal, passVia } from "./rules.js";
import { querySchema } from "./schema.js";
import { Feature, FIRST_ENTRY } from "./tile.js";
import type { Items, Point, Query, RouteEvent, State, StateInput } from "./types.js";
import { validate } from "./validate.js";

export interface Task extends Game {
  readonly start: number;
  /** After the effects of the first cell. Never changed. */
  readonly progress: Progress;
  /** What the first cell did. */
  readonly events: readonly RouteEvent[];
  readonly query: Query;
  /** By cell: an extra cost, or Infinity where it may not be entered. */
  readonly avoid: ReadonlyMap<number, number> | undefined;
}

const NO_CELLS: ReadonlySet<number> = new Set();

/** The task before its first cell has had any effect. */
function draftTask(board: Board, query: Query, findStart: (survey: Survey) => number): Task & { events: RouteEvent[] } {
  validate(querySchema, query, "query");
  const survey = surveyOf(board);
  const goal = readGoal(board, query) ?? survey.goal;
  const { state } = query;
  const start = state === undefined ? findStart(survey) : board.cellOf(state.at, "state.at");
  const inventory =
    state === undefined
      ? (readInventory(board, query.inventory, "query.inventory") ?? board.rules.inventory)
      : readInventory(board, state.inventory, "state.inventory");
  const progress = new Progress(new Map(inventory));
  progress.uncollected = goal.collect.size;
  const breaks = query.breaks ?? board.rules.breaks;
  return { board, survey, goal, breaks, start, progress, events: [], query, avoid: readAvoid(board, query) };
}

export function readTask(board: Board, query: Query): Task {
  const task = draftTask(board, query, (survey) => readStart(board, survey.start, query));
  const { start, progress } = task;
  const { state } = query;
  const journal: Journal = { move: 0, events: task.events };
  if (state === undefined) begin(task, progress, start, journal);
  else resume(task, progress, state);
  passVia(task, progress, start, journal);

  const tile = board.tileAt(start);
  if (tile.wall && (tile.unbreakable || !progress.broken.has(start))) {
    const cure = state === undefined ? "Start on an open cell." : "Stand on an open cell, or list it in state.broken.";
    throw new LevelError("start-on-wall", `The walker begins on the wall at ${board.label(start)}. ${cure}`);
  }
  return task;
}

/** For work that has no start: the walker has what the query gives it, and its place means nothing. */
export function readAnyTask(board: Board, query: Query): Task {
  return query?.state === undefined ? draftTask(board, query, () => 0) : readTask(board, query);
}

export function requireGoal({ goal }: Task): void {
  if (!isEmptyGoal(goal)) return;
  throw new LevelError(
    "no-goal",
    'The level has nothing to achieve. Add an exit (">"), a checkpoint or a pickup, or name a goal with "to".',
  );
}

export function hasStopsAhead({ goal, progress }: Task): boolean {
  return progress.checkpoints < goal.checkpoints.length || progress.via < goal.via.length;
}

/** The same game from the same moment, with these cells as its whole goal. */
export function withExits(task: Task, cells: readonly number[]): Task {
  const progress = task.progress.clone();
  progress.uncollected = 0;
  return { ...task, progress, goal: { via: [], checkpoints: [], collect: NO_CELLS, exits: new Set(cells) } };
}

function readStart(board: Board, levelStart: number, { from }: Query): number {
  if (from !== undefined) return board.cellOf(from, "from");
  if (levelStart >= 0) return levelStart;
  throw new LevelError("no-start", 'The level has no start. Put "@" in the map, or name a point with "from".');
}

function readInventory(board: Board, items: Items | undefined, place: string): Amounts | undefined {
  if (items === undefined) return undefined;
  const inventory = readItems(items, place);
  if (surveyOf(board).features & Feature.toggles) checkToggles(board, inventory, place);
  return inventory;
}

function readAvoid(board: Board, { avoid = [] }: Query): Map<number, number> | undefined {
  if (avoid.length === 0) return undefined;
  const extras = new Map<number, number>();
  for (const point of avoid) {
    const cell = board.cellOf(point, "avoid");
    extras.set(cell, (extras.get(cell) ?? 0) + (point.cost ?? Infinity));
  }
  return extras;
}

function readGoal(board: Board, { to, via = [] }: Query): Goal | undefined {
  if (to === undefined && via.length === 0) return undefined;
  const exits = new Set<number>();
  if (Array.isArray(to)) for (const point of to) exits.add(board.cellOf(point, "to"));
  else if (to !== undefined) exits.add(board.cellOf(to as Point, "to"));
  return { via: via.map((point) => board.cellOf(point, "via")), checkpoints: [], collect: NO_CELLS, exits };
}

function resume({ board, survey, goal }: Game, progress: Progress, state: StateInput): void {
  for (const point of state.entered ?? []) {
    const cell = board.cellOf(point, "state.entered");
    const entry = entryOf(board, cell);
    if (!(board.tileAt(cell).features & FIRST_ENTRY) || progress.entered.has(entry)) continue;
    progress.entered.set(entry, cell);
    if (goal.collect.has(entry)) progress.uncollected--;
  }
  for (const point of state.broken ?? []) progress.broken.add(board.cellOf(point, "state.broken"));
  progress.checkpoints = state.checkpoints ?? 0;
  progress.via = Math.min(state.via ?? 0, goal.via.length);
  if (progress.checkpoints > survey.numbers.length) {
    throw new LevelError(
      "bad-value",
      `state.checkpoints is ${progress.checkpoints}, but the level has ${survey.numbers.length} checkpoints. ` +
        "Give how many are passed, not the number of the last one.",
    );
  }
}

export function toState({ board, goal }: Game, progress: Progress, cell: number): State {
  const points = (cells: Iterable<number>): Point[] => [...cells].sort((a, b) => a - b).map((at) => board.pointOf(at));
  const state: State = {
    at: board.pointOf(cell),
    inventory: Object.fromEntries([...progress.inventory].sort(([a], [b]) => (a < b ? -1 : 1))),
    entered: points(progress.entered.values()),
    broken: points(progress.broken),
    checkpoints: progress.checkpoints,
  };
  if (goal.via.length > 0) state.via = progress.via;
  return state;
}
