/**
 * Any mixture of rules without hooks: A* over points of interest and packed situations.
 *
 * Preconditions: no hooks, and no count above 2³⁰. Exact because every route is a chain of walks between cells that change
 * something, each bound is a lower bound, and each pruning keeps some best route; the files that hold them say why.
 * A scout runs first and searches with a weighted bound run alongside, so that a limit finds a good route waiting.
 */

import { HOOKS } from "../../../game/rule-set.js";
import type { Task } from "../../../game/task.js";
import { affordableTargets, CellDistances } from "../../bounds/cell-distances.js";
import type { Distances } from "../../bounds/distances.js";
import { measureNodes } from "../../bounds/distances.js";
import { makeQuotaBound } from "../../bounds/quota-bound.js";
import type { Target } from "../../bounds/targets.js";
import { findTargets, orderOf } from "../../bounds/targets.js";
import { TourBound } from "../../bounds/tour-bound.js";
import { Walker } from "../../bounds/walks.js";
import { type Meter, stretch, type Work } from "../../scheduler/meter.js";
import { threshold } from "../../scheduler/threshold.js";
import { buildPrunedModel, PATCH_CELLS } from "../../task/build.js";
import type { Passability } from "../../task/passability.js";
import { SOLID } from "../../task/passability.js";
import type { Kernel, Searching } from "../kernel.js";
import { generalKernelWithVerdict, SMALL_SHARE, withVerdict } from "../with-verdict.js";
import type { Bounds } from "./a-star.js";
import { AStar } from "./a-star.js";
import { Annealing } from "./annealing.js";
import { Errands } from "./errands.js";
import { Follower } from "./follower.js";
import { EXHAUSTED, FOUND, type Frontier, SEARCHING, type Setting } from "./frontier.js";
import { Scout } from "./scout.js";

const MOST_TARGETS = threshold("targets of the search over items", 320, [0, 1, 3]);
/** With fewer targets the exact search needs no help with their order. */
const LEAST_ANNEALED = threshold("least targets for annealing", 8, [2, 2, 4]);
const FIRST_STEPS_A_TARGET = threshold("first steps of annealing for each target", 500, [1, 10]);
const MOST_ANNEALINGS = 12;
const HEURISTIC_WEIGHTS = [3, 1.5, 1.2, 1.05];
/** The effort of one turn of the exact search, and of a search for better routes, which gets only a share of it. */
const EXACT_TURN = threshold("turn of the search over items", 400_000, [1, 40, 2000]);
const TURN = threshold("turn of a search for better routes", 400_000, [1, 100, 4000]);
const SIDE_SHARE = 0.15;

function stepsByCell({ model }: Setting): boolean {
  return model.nodeCells.length === 0 || !model.parts.patches.every(({ isPureGate }) => isPureGate);
}

/** Runs a search that proves nothing for a while. True if it has more to do. */
function* improve(search: Frontier, effort: number, meter: Meter): Work<boolean> {
  const status = yield* search.run(effort);
  if (status === FOUND) meter.offer(yield* search.route());
  return status === SEARCHING;
}

function* search(task: Task, passability: Passability, meter: Meter): Searching {
  meter.kernel = "items";
  const { model, branches, kept } = yield* buildPrunedModel(task, meter);
  const isWide = [...model.parts.counters.byItem.values()].some((counter) => counter.isWide);
  if (isWide) return yield* generalKernelWithVerdict.attempt(task, passability, meter) as Searching;
  const errands = new Errands(model, branches, kept);
  const walker = new Walker(model, meter);
  const setting = { model, walker, errands, meter };
  if (model.nodeCells.length > 0 && model.parts.patches.some(({ entered }) => entered !== undefined)) {
    yield* improve(
      new Scout({ ...setting, makesNoHoles: true }),
      TURN.value + stretch(kept.length * model.nodeCells.length * 2),
      meter,
    );
  }
  const most = stepsByCell(setting)
    ? Math.min(MOST_TARGETS.value, affordableTargets(model, meter))
    : MOST_TARGETS.value;
  const targets = yield* findTargets(model, walker, most);
  if (targets === undefined) return undefined;
  errands.assign(targets);

  // The scout may take as long as the distances will.
  const fromCells = stepsByCell(setting) ? new CellDistances(model, targets, meter) : undefined;
  const scout = new Scout(setting);
  let scouts = meter.best === undefined && (yield* improve(scout, TURN.value + stretch(fromCells?.effort ?? 0), meter));
  if (fromCells !== undefined) yield* fromCells.fill();
  const distances = fromCells ?? (yield* measureNodes(model, walker, targets, meter));
  const order = orderOf(model, targets);
  let bounds: Bounds = { makeTour: () => new TourBound(targets, order, distances, model.first(), meter) };
  let exact = new AStar(setting, bounds);
  let polishing: Work<void> | undefined;
  let side: Frontier | undefined;
  const weights = [...HEURISTIC_WEIGHTS];
  for (let turn = 1; ; turn++) {
    const status = yield* exact.run(EXACT_TURN.value);
    if (status === FOUND && exact.wonAt < (meter.best?.cost ?? Infinity)) return yield* exact.route();
    if (status === FOUND || status === EXHAUSTED) return meter.best;
    if (turn === 2 && fromCells === undefined) {
      const quota = yield* makeQuotaBound(model, walker, meter);
      const firstRecord =
        targets.length >= LEAST_ANNEALED.value ? yield* bounds.makeTour().tighten(model.first()) : undefined;
      bounds = { ...bounds, firstRecord, quota };
      if ((quota ?? firstRecord) !== undefined) exact = new AStar(setting, bounds);
      if (quota !== undefined) side = undefined;
    }
    if (turn === 1 && targets.length >= LEAST_ANNEALED.value) polishing = polish(setting, targets, distances, order);
    const share = meter.best === undefined ? 0.5 : SIDE_SHARE;
    if (scouts) scouts = yield* improve(scout, TURN.value * share, meter);
    for (const end = meter.effort + EXACT_TURN.value; polishing !== undefined && meter.effort < end; yield) {
      if (polishing.next().done) polishing = undefined;
    }
    if (side === undefined && weights.length > 0) side = new AStar(setting, bounds, weights.shift());
    if (side !== undefined && !(yield* improve(side, TURN.value * share, meter))) side = undefined;
  }
}

/** Anneals the order of the targets for ever longer, and plays each order that comes of it. */
function* polish(setting: Setting, targets: readonly Target[], distances: Distances, order: Uint8Array): Work<void> {
  const { model, meter } = setting;
  const first = model.first();
  const row = distances.rowOf(first.cell, first);
  const firstRow = distances.table.slice(row, row + targets.length + 1);
  const annealing = new Annealing(targets.length, distances.between(first), firstRow, order, meter);
  for (let run = 0; run < MOST_ANNEALINGS; run++) {
    const tour = yield* annealing.run(targets.length * FIRST_STEPS_A_TARGET.value * 1.5 ** run);
    yield* improve(new Follower(setting, targets, distances, tour), TURN.value + 2 * targets.length ** 3, meter);
  }
}

/** Where a price is paid cell by cell, as on lava or among walls, closures do no better than this search. */
function verdictShare({ board }: Task, { kinds }: Passability): number {
  const isPaved = board.usedIds.some((id) => {
    const { firstPrice, isBarrier } = board.tiles[id];
    return kinds[id] !== SOLID && (isBarrier || firstPrice.length > 0) && board.counts[id] > PATCH_CELLS.value * 4;
  });
  return isPaved ? SMALL_SHARE.value : 1;
}

export const itemsKernel: Kernel = {
  supports: ~HOOKS,
  isStable: true,
  attempt: (task, passability, meter) =>
    withVerdict(task, search(task, passability, meter), meter, verdictShare(task, passability)),
};
