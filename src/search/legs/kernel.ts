/**
 * Breakable walls, and checkpoints in order, on 4-way terrain that does not change.
 *
 * Preconditions: every move costs 1, nothing is to be collected, and breaks come with a single leg, since a later leg
 * could use a hole again. Exact because the legs are then independent.
 */
import type { Task } from "../../level/task.js";
import { Feature } from "../../level/tile.js";
import type { Kernel, Searching } from "../kernel.js";
import type { Meter } from "../meter.js";
import { BREAKABLE, kindAt, SOLID, type Terrain } from "../terrain.js";
import { chainLegs } from "./chain.js";
import { sweepStops } from "./sweep.js";
import { Wavefront, wavefrontFits } from "./wavefront.js";

/** Up to this many searches between the cells of two stops are quicker than one scalar sweep. */
const MOST_PAIRS = 6;

/** The features that do nothing for a route once no gate depends on them. */
export const INERT =
  Feature.start | Feature.exit | Feature.checkpoint | Feature.gives | Feature.toggles | Feature.group;

/** The cells of each stop that is still ahead, or undefined if the goal is more than a list of stops. */
export function stopsOf({ goal, progress, start }: Task): (readonly number[])[] | undefined {
  const checkpoints = goal.checkpoints.slice(progress.checkpoints);
  // A resumed walker who stands on the next checkpoint has to step off and on again.
  if (progress.uncollected > 0 || checkpoints[0]?.includes(start)) return undefined;
  const stops = [...goal.via.slice(progress.via).map((cell) => [cell]), ...checkpoints];
  return goal.exits.size > 0 ? [...stops, [...goal.exits]] : stops;
}

export function hasFewPairs(stops: readonly (readonly number[])[]): boolean {
  return stops.every((stop, index) => stop.length * (stops[index - 1]?.length ?? 1) <= MOST_PAIRS);
}

/** Either route with a single turn, if the budget covers its walls: no route is shorter, whatever the budget. */
function straightRoute(task: Task, terrain: Terrain, from: number, to: number): number[] | undefined {
  const { width } = task.board;
  const [dx, dy] = [(to % width) - (from % width), Math.floor(to / width) - Math.floor(from / width)];
  const across = { step: Math.sign(dx), count: Math.abs(dx) };
  const along = { step: Math.sign(dy) * width, count: Math.abs(dy) };
  for (const [first, second] of [
    [across, along],
    [along, across],
  ]) {
    const cells = [from];
    for (let cell = from, walls = 0; cell !== to; ) {
      cell += cells.length <= first.count ? first.step : second.step;
      const kind = kindAt(task, terrain, cell);
      if (kind === SOLID || (kind === BREAKABLE && ++walls > terrain.breaksLeft)) break;
      cells.push(cell);
    }
    if (cells.at(-1) === to) return cells;
  }
  return undefined;
}

function* searchInWasm(
  task: Task,
  terrain: Terrain,
  stops: (readonly number[])[],
  breaks: number,
  meter: Meter,
): Searching {
  meter.kernel = "wavefront-wasm";
  const wavefront = new Wavefront(task.board, terrain, meter);
  function* leg(from: number, to: number, report: (bound: number) => void): Searching {
    return kindAt(task, terrain, to) === SOLID ? undefined : yield* wavefront.search(from, to, breaks, report);
  }
  try {
    return yield* chainLegs(task.start, stops, leg, meter);
  } finally {
    wavefront.release();
  }
}

function* search(task: Task, terrain: Terrain, stops: (readonly number[])[], meter: Meter): Searching {
  const { board } = task;
  if (terrain.features & Feature.wall && stops[0].length === 1) {
    meter.kernel = "straight";
    const cells = straightRoute(task, terrain, task.start, stops[0][0]);
    if (cells !== undefined) return { cost: cells.length - 1, cells };
  }
  let walls = 0;
  for (const id of board.usedIds) if (terrain.kinds[id] === BREAKABLE) walls += board.counts[id];
  const breaks = Math.min(terrain.breaksLeft, walls + terrain.exceptions.size);
  return hasFewPairs(stops) && !task.query.stableRoute && wavefrontFits(board, breaks, meter)
    ? yield* searchInWasm(task, terrain, stops, breaks, meter)
    : yield* sweepStops(task, terrain, stops, meter);
}

export const legsKernel: Kernel = {
  supports: INERT | Feature.wall,
  isStable: true,
  attempt(task, terrain, meter) {
    const stops = task.board.rules.moves === 4 ? stopsOf(task) : undefined;
    if (stops === undefined || (stops.length > 1 && terrain.features & Feature.wall)) return undefined;
    return search(task, terrain, stops, meter);
  },
};
