/**
 * Everyday queries: 4 or 8 moves, costs and one-way tiles, for a walker whom nothing on the way can change.
 *
 * Preconditions: no gate whose answer can change, no break, no teleporter and nothing to collect. The legs are then
 * independent. Each is searched with the best index that the queries so far have paid for.
 */
import type { Task } from "../../level/task.js";
import { Feature } from "../../level/tile.js";
import type { Kernel, Searching } from "../kernel.js";
import { chainLegs } from "../legs/chain.js";
import { hasFewPairs, INERT, legsKernel, stopsOf } from "../legs/kernel.js";
import { Meter, STEPS_PER_CALL, type Work } from "../meter.js";
import { kindAt, SOLID, type Terrain, terrainOf } from "../terrain.js";
import { CellSearch } from "./cell-search.js";
import { type Ground, groundFor, knownGround } from "./ground.js";
import { BUILDING_BYTES, buildIndexes } from "./indexes.js";
import { type Leg, REACHED, SEARCHING } from "./leg.js";

const PLAIN_FEATURES = INERT | Feature.cost | Feature.oneWay;
/** The indexes are built once queries have expanded this many cells for each cell of the map, and at least so many. */
const [DEBT_A_CELL, LEAST_DEBT] = [2, 2048];
/** The word-parallel search packs about this many cells in the time that A* expands one. */
const CELLS_AN_EXPANSION = 100;

const TOO_SLOW = new Error("The word-parallel search will be quicker.");
/** The boards that have had a plain query. One that never gets a second needs nothing kept. */
const asked = new WeakSet<object>();

export function isPlain({ features }: Terrain): boolean {
  return (features & ~PLAIN_FEATURES) === 0;
}

function* finishIndexes(ground: Ground): Work<void> {
  ground.building ??= buildIndexes(ground);
  // Not delegated, since a limit would then close it for the queries to come.
  while (!ground.isIndexed && !ground.building.next().done) yield;
  ground.isIndexed = true;
}

export function prepareIndexes(task: Task): void {
  const terrain = terrainOf(task);
  function* prepare(): Work<void> {
    yield* finishIndexes(yield* groundFor(task.board, terrain, new Meter(Infinity)));
  }
  if (isPlain(terrain)) for (const _ of prepare());
}

class PlainQuery {
  /** Set once another query has taken the ground's working space during a pause. */
  private own: CellSearch | undefined;

  constructor(
    private readonly task: Task,
    private readonly ground: Ground,
    /** `TOO_SLOW` is thrown after this many expansions. */
    private patience: number,
    private readonly meter: Meter,
  ) {}

  *leg(from: number, ends: readonly number[], report: (bound: number) => void): Searching {
    const { ground, meter } = this;
    const { avoid, query } = this.task;
    const { components, grid } = ground;
    // Which of several goals is best must not depend on the indexes either.
    const isJoined = (cell: number): boolean => components === undefined || components[cell] === components[from];
    const open = ends.filter((cell) => grid.isPassable(cell) && avoid?.get(cell) !== Infinity);
    const goals = query.stableRoute && open.some(isJoined) ? open : open.filter(isJoined);
    if (goals.length === 0) return undefined;
    const { subgoals, landmarks } = query.stableRoute ? { subgoals: undefined, landmarks: undefined } : ground;
    ground.user = meter;
    if (subgoals !== undefined && goals.length === 1 && this.own === undefined && subgoals.begin(from, goals[0])) {
      meter.kernel = "subgoals-wasm";
      const found = (yield* this.run(subgoals, report)) === REACHED ? subgoals.route() : undefined;
      if (
        found !== undefined &&
        (avoid === undefined || !Array.from(found.cells).some((cell) => cell !== from && avoid.has(cell)))
      )
        return found;
    }
    meter.kernel = landmarks === undefined ? "a-star" : "landmarks";
    for (;;) {
      if (ground.user !== meter) this.own ??= new CellSearch(grid, meter);
      else ground.search ??= new CellSearch(grid, meter);
      const search = this.own ?? (ground.search as CellSearch);
      search.begin(from, goals, avoid, landmarks, meter);
      const status = yield* this.run(search, report);
      if (status !== SEARCHING) return status === REACHED ? search.route() : undefined;
    }
  }

  /** `SEARCHING` if the working space was taken. */
  private *run(search: Leg, report: (bound: number) => void): Work<number> {
    const { meter, ground } = this;
    for (;;) {
      const before = search.expansions;
      const status = search.advance(meter.allowance(Math.min(STEPS_PER_CALL, this.patience)));
      const done = search.expansions - before;
      meter.states += done;
      meter.effort += done * 12;
      ground.debt += done;
      this.patience -= done;
      if (status !== SEARCHING) return status;
      report(search.lowerBound);
      if (this.patience <= 0) throw TOO_SLOW;
      if (!meter.isDue() && meter.allowance(1) > 0) continue;
      yield;
      if (search !== this.own && ground.user !== meter) return SEARCHING;
    }
  }
}

function* search(
  task: Task,
  terrain: Terrain,
  stops: (readonly number[])[],
  suitsWaves: boolean,
  meter: Meter,
): Searching {
  const { board, query } = task;
  const ground = yield* groundFor(board, terrain, meter);
  const isPaid = ground.debt > Math.max(LEAST_DEBT, board.size * DEBT_A_CELL);
  // A limit on states has to repeat exactly, so such a query does not pause to build.
  const mayBuild = query.limits?.states === undefined && meter.canAfford(board.size * BUILDING_BYTES);
  if (!ground.isIndexed && isPaid && mayBuild) yield* finishIndexes(ground);
  const patience =
    suitsWaves && (ground.landmarks ?? ground.subgoals) === undefined
      ? 256 + board.size / CELLS_AN_EXPANSION
      : Infinity;
  const plain = new PlainQuery(task, ground, Math.ceil(patience), meter);
  meter.kernel = "components";
  try {
    if (stops.length === 1) return yield* plain.leg(task.start, stops[0], (bound) => meter.prove(bound));
    return yield* chainLegs(task.start, stops, (from, to, report) => plain.leg(from, [to], report), meter);
  } catch (error) {
    if (error !== TOO_SLOW) throw error;
    const before = meter.states;
    const found = yield* legsKernel.attempt(task, terrain, meter) as Searching;
    // A query that found no route has shown that the components are worth having.
    ground.debt += found === undefined ? board.size : patience + (meter.states - before) * 2;
    return found;
  }
}

export const plainKernel: Kernel = {
  supports: PLAIN_FEATURES,
  isStable: true,
  avoids: true,
  attempt(task, terrain, meter) {
    const { board, query } = task;
    const stops = stopsOf(task);
    if (stops === undefined || kindAt(task, terrain, task.start) === SOLID) return undefined;
    if (stops.length > 1 && !hasFewPairs(stops)) return undefined;
    const isSimple = board.rules.moves === 4 && (terrain.features & ~INERT) === 0;
    // Whether the waves run depends on earlier queries, which neither a stable route nor a count of states may.
    const mustRepeat = query.stableRoute || query.limits?.states !== undefined;
    const suitsWaves = isSimple && task.avoid === undefined && !mustRepeat && hasFewPairs(stops);
    const isFirst = !asked.has(board) && knownGround(board, terrain) === undefined;
    asked.add(board);
    return suitsWaves && isFirst ? undefined : search(task, terrain, stops, suitsWaves, meter);
  },
};
