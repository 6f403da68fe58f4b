/**
 * Breakable walls, and checkpoints in order, on 4-way terrain that does not change.
 *
 * Preconditions: every move costs 1, nothing is to be collected, and breaks come with a single leg, since a later leg
 * could use a hole again. Exact because the legs are then independent.
 */

import { type Task, uncollectedIn } from "../../../game/task.js";
import { Feature } from "../../../rules/index.js";
import type { FoundCells, Meter } from "../../scheduler/meter.js";
import { threshold } from "../../scheduler/threshold.js";
import { BREAKABLE, kindAt, type Passability, SOLID } from "../../task/passability.js";
import type { Kernel, Searching } from "../kernel.js";
import { chainLegs } from "./chain.js";
import { sweepStops } from "./sweep.js";
import { Wavefront, wavefrontFits } from "./wavefront.js";

/** Up to this many searches between the cells of two stops are quicker than one scalar sweep. */
const MOST_PAIRS = threshold("pairs of stops that are searched one by one", 6, [1, 100]);

/** The features that do nothing for a route once no gate depends on them. */
export const INERT_FEATURES =
  Feature.start | Feature.exit | Feature.checkpoint | Feature.gives | Feature.toggles | Feature.group;

/** The cells of each stop that is still ahead, or undefined if the goal is more than a list of stops. */
export function stopsOf(task: Task): (readonly number[])[] | undefined {
  const { goal, progress, start } = task;
  const checkpoints = goal.checkpoints.slice(progress.checkpoints);
  // A resumed walker who stands on the next checkpoint has to step off and on again.
  if (uncollectedIn(task) > 0 || checkpoints[0]?.includes(start)) return undefined;
  const stops = [...goal.via.slice(progress.via).map((cell) => [cell]), ...checkpoints];
  return goal.exits.size > 0 ? [...stops, [...goal.exits]] : stops;
}

export function hasFewPairs(stops: readonly (readonly number[])[]): boolean {
  return stops.every((stop, index) => stop.length * (stops[index - 1]?.length ?? 1) <= MOST_PAIRS.value);
}

/** Either route with a single turn, if the budget covers its walls: no route is shorter, whatever the budget. */
function straightRoute(task: Task, passability: Passability, from: number, to: number): number[] | undefined {
  const { width } = task.board;
  const dx = (to % width) - (from % width);
  const dy = Math.floor(to / width) - Math.floor(from / width);
  const across = { step: Math.sign(dx), count: Math.abs(dx) };
  const along = { step: Math.sign(dy) * width, count: Math.abs(dy) };
  for (const [first, second] of [
    [across, along],
    [along, across],
  ]) {
    const cells = [from];
    for (let cell = from, walls = 0; cell !== to; ) {
      cell += cells.length <= first.count ? first.step : second.step;
      const kind = kindAt(task, passability, cell);
      if (kind === SOLID || (kind === BREAKABLE && ++walls > passability.breaksLeft)) break;
      cells.push(cell);
    }
    if (cells.at(-1) === to) return cells;
  }
  return undefined;
}

function* searchInWasm(
  task: Task,
  passability: Passability,
  stops: (readonly number[])[],
  breaks: number,
  meter: Meter,
  prove: (bound: number) => void,
): Searching<FoundCells> {
  meter.kernel = "wavefront-wasm";
  const wavefront = new Wavefront(task.board, passability, meter);
  function* leg(from: number, to: number, report: (bound: number) => void): Searching<FoundCells> {
    return kindAt(task, passability, to) === SOLID ? undefined : yield* wavefront.search(from, to, breaks, report);
  }
  try {
    return yield* chainLegs(task.start, stops, leg, prove);
  } finally {
    wavefront.release();
  }
}

/** `prove` hears of lower bounds in place of the meter, where these stops are only a part of the route. */
export function* searchLegs(
  task: Task,
  passability: Passability,
  stops: (readonly number[])[],
  meter: Meter,
  prove: (bound: number) => void = (bound) => meter.prove(bound),
): Searching<FoundCells> {
  const { board } = task;
  if (passability.features & Feature.wall && stops[0].length === 1) {
    meter.kernel = "straight";
    const cells = straightRoute(task, passability, task.start, stops[0][0]);
    if (cells !== undefined) return { cost: cells.length - 1, cells };
  }
  let walls = 0;
  for (const id of board.usedIds) if (passability.kinds[id] === BREAKABLE) walls += board.counts[id];
  const breaks = Math.min(passability.breaksLeft, walls + passability.exceptions.size);
  return hasFewPairs(stops) && !task.query.stableRoute && wavefrontFits(board, breaks, meter)
    ? yield* searchInWasm(task, passability, stops, breaks, meter, prove)
    : yield* sweepStops(task, passability, stops, meter, prove);
}

export const legsKernel: Kernel = {
  supports: INERT_FEATURES | Feature.wall,
  isStable: true,
  attempt(task, passability, meter) {
    const stops = task.board.settings.moves === 4 ? stopsOf(task) : undefined;
    if (stops === undefined || (stops.length > 1 && passability.features & Feature.wall)) return undefined;
    return searchLegs(task, passability, stops, meter);
  },
};
