/**
 * Everyday queries: 4 or 8 moves, costs, one-way tiles and teleporters, for a walker whom nothing on the way can change.
 *
 * Preconditions: no gate whose answer can change, no break and nothing to collect. The legs are then independent. Each
 * is searched with the best index that the queries so far have paid for.
 */

import type { Task } from "../../../game/task.js";
import { Feature } from "../../../rules/index.js";
import { type FoundCells, type Meter, stretch, type Work } from "../../scheduler/meter.js";
import { kindAt, type Passability, SOLID } from "../../task/passability.js";
import { plainPassabilityOf } from "../../task/still.js";
import type { Kernel, Searching } from "../kernel.js";
import { chainLegs } from "../legs/chain.js";
import { hasFewPairs, INERT_FEATURES, searchLegs, stopsOf } from "../legs/kernel.js";
import { wavefrontFits } from "../legs/wavefront.js";
import { buildingBytes } from "./indexes.js";
import { PlainQuery } from "./plain-query.js";
import { listPads } from "./portals.js";
import { knownGrid, type PreparedGrid, plainMemory, preparedGridFor } from "./prepared-grid.js";

const PLAIN_FEATURES = INERT_FEATURES | Feature.cost | Feature.oneWay | Feature.teleport;
/** A query builds for a pause, and for one more for each of so many cells that the last one expanded. */
const EXPANSIONS_A_PAUSE = 8192;

export function isPlain({ features }: Passability): boolean {
  return (features & ~PLAIN_FEATURES) === 0;
}

/** Builds for about as long as the last query searched, so that no query takes much over twice its time. */
function* buildForAWhile(prepared: PreparedGrid): Work<void> {
  let left = prepared.expansions - prepared.spentExpansions;
  prepared.spentExpansions = prepared.expansions;
  for (; left >= 0 && prepared.isPaidFor && prepared.build(); left -= stretch(EXPANSIONS_A_PAUSE)) yield;
}

function* search(
  task: Task,
  passability: Passability,
  stops: (readonly number[])[],
  suitsWaves: boolean,
  meter: Meter,
): Searching<FoundCells> {
  const { board, query } = task;
  const prepared = yield* preparedGridFor(board, passability, meter);
  // A limit on states has to repeat exactly, so such a query does not pause to build.
  const mayBuild = query.limits?.states === undefined && meter.canAfford(board.size * buildingBytes(prepared.grid));
  if (mayBuild && (!prepared.isIndexed || prepared.dissection?.status === "spoilt")) yield* buildForAWhile(prepared);
  const pads = passability.features & Feature.teleport ? board.cached(listPads) : undefined;
  const plain = new PlainQuery(task, passability, prepared, pads, suitsWaves, meter);
  meter.kernel = "components";
  const prove = (bound: number): void => meter.prove(bound);
  if (stops.length === 1) return yield* plain.leg(task.start, stops[0], prove);
  return yield* chainLegs(task.start, stops, (from, to, report) => plain.leg(from, [to], report), prove);
}

function attempt(task: Task, passability: Passability, meter: Meter): Searching | undefined {
  const { board, query } = task;
  const stops = stopsOf(task);
  if (stops === undefined || kindAt(task, passability, task.start) === SOLID) return undefined;
  if (stops.length > 1 && !hasFewPairs(stops)) return undefined;
  if (passability.features & Feature.teleport) {
    const { set, areFew } = board.cached(listPads);
    if (!areFew || stops.some((stop) => stop.some((cell) => set.has(cell)))) return undefined;
  }
  // Whether the waves run depends on earlier queries, which neither a stable route nor a count of states may.
  const mustRepeat = query.stableRoute || query.limits?.states !== undefined;
  const hasUnitSteps = board.settings.moves === 4 && !(passability.features & Feature.cost);
  const suitsWaves =
    hasUnitSteps && task.avoid === undefined && !mustRepeat && hasFewPairs(stops) && wavefrontFits(board, 0, meter);
  // A level that never gets a second query needs nothing kept.
  const memory = board.kept(plainMemory);
  const isFirst = !memory.wasAsked && knownGrid(board, passability) === undefined;
  memory.wasAsked = true;
  if (suitsWaves && isFirst && (passability.features & ~INERT_FEATURES) === 0)
    return searchLegs(task, passability, stops, meter);
  return search(task, passability, stops, suitsWaves, meter);
}

export const plainKernel: Kernel = {
  supports: -1,
  isStable: true,
  avoids: true,
  attempt(task, _, meter) {
    const passability = plainPassabilityOf(task);
    return isPlain(passability) ? attempt(task, passability, meter) : undefined;
  },
};
