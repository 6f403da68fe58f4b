/**
 * The tour bound for any rules under which the walker only takes steps: each distance is that of the bare map, with all
 * gates open, all slides stopped and no guard or block in the way.
 */

import type { PackedState } from "../../game/state.js";
import { allocate } from "../graph/arrays.js";
import { IntList } from "../graph/int-list.js";
import { WordTable } from "../graph/word-table.js";
import type { Meter, Work } from "../scheduler/meter.js";
import { threshold } from "../scheduler/threshold.js";
import type { Model } from "../task/model.js";
import { TIE } from "../task/prices.js";
import { affordableTargets } from "./cell-distances.js";
import { columnsOf, type Distances, rowsOfTargets } from "./distances.js";
import type { Estimate } from "./estimate.js";
import { LayeredCosts } from "./layered-costs.js";
import { evenSample, isMet, orderOf, type Target } from "./targets.js";
import { TourBound } from "./tour-bound.js";

const MOST_TARGETS = threshold("targets of the general search", 128, [0, 1, 3]);
const ROUNDS = 3;

export function targetsOf(model: Model, meter: Meter): Target[] {
  const { stops, stage, pickups } = model.parts;
  const targets = [
    ...stops.map((cells, index) => ({ cells, counter: stage, least: index + 1, unlocks: [] })),
    ...[...pickups].map(([flag, cells]) => ({ cells, counter: flag, least: 1, unlocks: [] })),
  ];
  return evenSample(targets, Math.min(MOST_TARGETS.value, affordableTargets(model, meter)));
}

function* measureCells(model: Model, targets: readonly Target[], meter: Meter): Work<Distances> {
  const { size } = model.grid.board;
  const width = targets.length + 1;
  const table = allocate(Float64Array, size * width, meter);
  const layered = new LayeredCosts(
    model,
    1,
    model.entries.map(() => 0),
    meter,
  );
  for (const [column, { cells }] of columnsOf(model, targets).entries()) {
    if (cells.length === 0) continue;
    const costs = yield* layered.toward(cells);
    for (let cell = 0; cell < size; cell++) table[cell * width + column] = costs[cell];
    if (meter.isDue()) yield;
  }
  const rowOf = (cell: number): number => cell * width;
  const rows = rowsOfTargets(model, targets, table, rowOf);
  return { table, rowOf, between: () => rows };
}

/** States with the same targets left share one record of the bound. */
export function* makeTourEstimate(model: Model, targets: readonly Target[], meter: Meter): Work<Estimate> {
  const distances = yield* measureCells(model, targets, meter);
  if (targets.length === 0) return (cell) => distances.table[cell];
  const bound = new TourBound(targets, orderOf(model, targets), distances, model.first(), meter);
  const sets = new WordTable(meter);
  // By set: its record plus 1.
  const records = new IntList(meter);
  const met = new Int32Array(Math.ceil(targets.length / 32));
  const first = bound.adopt(yield* bound.tighten(model.first()));
  const recordOf = (cell: number, state: PackedState, before: PackedState): number => {
    met.fill(0);
    for (let index = 0; index < targets.length; index++) met[index >> 5] |= +isMet(targets[index], state) << index;
    const set = sets.idOf(met, 0, met.length);
    if (records.get(set) === 0) {
      const parent = before === state ? first : recordOf(before.cell, before, before);
      records.set(set, 1 + bound.evaluate(cell, state, parent, ROUNDS, Infinity));
    }
    return records.values[set] - 1;
  };
  return (cell, state, before) => {
    bound.load(recordOf(cell, state, before), state);
    meter.effort += targets.length;
    const estimate = Math.max(0, bound.estimate(cell, state) * (1 - TIE));
    return model.grid.prices.isWhole ? Math.ceil(estimate - 1e-6) : estimate;
  };
}
