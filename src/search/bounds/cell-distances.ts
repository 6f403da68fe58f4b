/**
 * Distances from every cell, for a search that crosses patches cell by cell.
 *
 * Idea. Where one fuel pays for the patches and there is little of it, there is a layer of distances for each amount
 * that may still be spent. A walk either keeps clear of the holes made so far, and then is bounded by the layer of the
 * fuel that is left, or it uses one, and then is bounded from the last hole on.
 *
 * Why it is exact. Each leg is given all the fuel that is left, and every other gate is open.
 */

import type { Entry } from "../../game/entry.js";
import type { Counter, PackedState } from "../../game/state.js";
import { countOf } from "../../game/state.js";
import { allocate } from "../graph/arrays.js";
import { inStretches, type Meter, type Work } from "../scheduler/meter.js";
import { threshold } from "../scheduler/threshold.js";
import type { Model } from "../task/model.js";
import { columnsOf, type Distances, rowsOfTargets } from "./distances.js";
import { eventsOf } from "./events.js";
import { LayeredCosts } from "./layered-costs.js";
import type { Target } from "./targets.js";

const MOST_LAYERS = threshold("layers of distances", 16, [1, 2, 3]);
const MOST_SOURCES = threshold("sources of a scarce fuel", 16, [0, 1]);
const MOST_ENTRIES = 24_000_000;
/** This many entries take about 0.2 s. More are spent only to have the least number of targets. */
const QUICK_ENTRIES = threshold("distances that are quick to measure", 2_000_000, [0]);
const LEAST_TARGETS = threshold("least targets with distances from every cell", 8, [0, 1, 2]);
const CELLS_PER_PAUSE = 16_384;

function entryBudget(meter: Meter): number {
  return Math.min(MOST_ENTRIES, meter.spare / 40);
}

/** How many targets there is memory and time for. */
export function affordableTargets(model: Model, meter: Meter): number {
  const { size } = model.grid.board;
  const most = model.parts.counters.fuels[0]?.most ?? 0;
  const quick = Math.max(LEAST_TARGETS.value, QUICK_ENTRIES.value / (size * (most < MOST_LAYERS.value ? most + 1 : 1)));
  return Math.max(0, Math.floor(Math.min(quick, entryBudget(meter) / size - 1)));
}

function weightOf(entry: Entry, fuel: Counter | undefined): number {
  const isPlainPrice =
    entry.entered !== undefined || (entry.flag === undefined && entry.gives.length + entry.stops.length === 0);
  return fuel !== undefined && entry.patch >= 0 && isPlainPrice && !entry.isExit ? countOf(entry.firstPrice, fuel) : 0;
}

export class CellDistances implements Distances {
  readonly table: Float64Array;
  private readonly width: number;
  private readonly fuel: Counter | undefined;
  private readonly sources: Entry[];
  private readonly layers: number;
  /** By entry: how much fuel it takes. */
  private readonly weights: number[];
  private readonly targetRows: Float64Array[] = [];
  private readonly scratch: Float64Array;
  private readonly hasPads: boolean;

  constructor(
    private readonly model: Model,
    private readonly targets: readonly Target[],
    private readonly meter: Meter,
  ) {
    const { board } = model.grid;
    const { patches, counters } = model.parts;
    this.width = targets.length + 1;
    const mostLayers = Math.min(MOST_LAYERS.value, entryBudget(meter) / (board.size * this.width));
    const isScarce = (fuel: Counter): boolean => fuel.most + 1 <= mostLayers && fuel.sourceCount <= MOST_SOURCES.value;
    const isFromNodes = (fuel: Counter): boolean => patches.every(({ gives }) => countOf(gives, fuel) === 0);
    const fuel = counters.fuels.find(
      (it) => isScarce(it) && isFromNodes(it) && patches.some((entry) => weightOf(entry, it) > 0),
    );
    this.fuel = fuel;
    this.sources = fuel === undefined ? [] : eventsOf(model).filter(({ gives }) => countOf(gives, fuel) > 0);
    this.layers = (fuel?.most ?? 0) + 1;
    this.weights = model.entries.map((entry) => weightOf(entry, fuel));
    this.table = allocate(Float64Array, (board.size * this.layers + 1) * this.width, meter);
    this.scratch = allocate(Float64Array, targets.length * this.width, meter);
    this.hasPads = model.entries.some(({ jump }) => jump >= 0);
  }

  /** The effort that `fill` will take, roughly. */
  get effort(): number {
    return this.table.length * 2;
  }

  *fill(): Work<void> {
    const { model, table, targets, meter } = this;
    const layered = new LayeredCosts(model, this.layers, this.weights, meter);
    const start = this.at(model.task.start, this.fuelLeft(model.first()));
    for (const [column, { cells }] of columnsOf(model, targets).entries()) {
      if (cells.length === 0) continue;
      const costs = yield* layered.toward(cells);
      const { layers } = this;
      const fillCells = (from: number, to: number): void => this.fillColumn(column, costs, from * layers, to * layers);
      yield* inStretches(model.grid.board.size, CELLS_PER_PAUSE, CELLS_PER_PAUSE, fillCells);
      meter.prove(table[start + column]);
      if (meter.isDue()) yield;
    }
    for (let layer = 0; layer < this.layers; layer++) {
      this.targetRows.push(rowsOfTargets(model, targets, table, (cell) => this.at(cell, layer)));
    }
  }

  private fillColumn(column: number, costs: Float64Array, from: number, to: number): void {
    const { table, width, layers } = this;
    for (let first = from; first < to; first += layers) {
      let least = Infinity;
      for (let node = first; node < first + layers; node++) {
        if (costs[node] < least) least = costs[node];
        table[node * width + column] = least;
      }
    }
  }

  private at(cell: number, layer: number): number {
    return (cell * this.layers + layer) * this.width;
  }

  /** The most fuel that can still be spent. */
  private fuelLeft(state: PackedState): number {
    const { fuel, sources } = this;
    if (fuel === undefined) return 0;
    let left = fuel.read(state);
    for (const entry of sources) if (entry.isPending(state)) left += countOf(entry.gives, fuel);
    return Math.min(left, this.layers - 1);
  }

  /** The layer in which the holes could all be made anew. */
  private withHoles(layer: number, { words, fixed, length }: PackedState): number {
    let total = layer;
    for (let index = fixed; index < length; index++) total += this.weights[this.model.entryIds[words[index]]];
    return Math.min(total, this.layers - 1);
  }

  private asTheCrowFlies(from: number, to: number): number {
    const { grid } = this.model;
    const { width } = grid.board;
    const rows = ((from / width) | 0) - ((to / width) | 0);
    return this.hasPads ? 0 : grid.crowFlies(Math.abs(from - to - rows * width), Math.abs(rows));
  }

  rowOf(cell: number, state: PackedState): number {
    const left = this.fuelLeft(state);
    const all = this.withHoles(left, state);
    if (all === left) return this.at(cell, left);
    const { table, width } = this;
    const row = table.length - width;
    const clear = this.at(cell, left);
    const anywhere = this.at(cell, all);
    for (let column = 0; column < width; column++) table[row + column] = table[clear + column];
    for (let index = state.fixed; index < state.length; index++) {
      const hole = state.words[index];
      const lead = this.asTheCrowFlies(cell, hole);
      const onward = this.at(hole, left);
      for (let column = 0; column < width; column++) {
        const throughHole = Math.max(table[anywhere + column], lead + table[onward + column]);
        if (throughHole < table[row + column]) table[row + column] = throughHole;
      }
    }
    return row;
  }

  between(state: PackedState): Float64Array {
    const left = this.fuelLeft(state);
    const all = this.withHoles(left, state);
    if (all === left) return this.targetRows[left];
    const { table, width, scratch, model } = this;
    const { words, fixed, length } = state;
    const anywhere = this.targetRows[all];
    const isSymmetric = model.grid.prices.isUniform && model.grid.into === model.grid.out && !this.hasPads;
    scratch.set(this.targetRows[left]);
    for (let last = fixed; last < length; last++) {
      const onward = this.at(words[last], left);
      for (let target = 0; target + 1 < width; target++) {
        let lead = isSymmetric ? Infinity : 0;
        for (let first = fixed; first < length && isSymmetric; first++) {
          const toFirst = table[this.at(words[first], left) + target];
          if (toFirst < lead) lead = Math.min(lead, toFirst + this.asTheCrowFlies(words[first], words[last]));
        }
        for (let column = 0, at = target * width; column < width; column++, at++) {
          const throughHoles = Math.max(anywhere[at], lead + table[onward + column]);
          if (throughHoles < scratch[at]) scratch[at] = throughHoles;
        }
      }
    }
    return scratch;
  }
}
