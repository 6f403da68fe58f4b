/**
 * Distances from every cell, for a search that crosses fields cell by cell.
 *
 * Idea. Where one fuel pays for the fields and there is little of it, there is a layer of distances for each amount
 * that may still be spent. A walk either keeps clear of the holes made so far, and then is bounded by the layer of the
 * fuel that is left, or it uses one, and then is bounded from the last hole on.
 *
 * Why it is exact. Each leg is given all the fuel that is left, and every other gate is open.
 */
import { Feature } from "../../level/tile.js";
import { lowestBit } from "../grid/moves.js";
import type { Meter, Work } from "../meter.js";
import { DROPPED, type Model } from "../model/model.js";
import { countOf, type Site } from "../model/site.js";
import type { Counter, Situation } from "../model/situation.js";
import { allocate } from "../tables/arrays.js";
import { createQueue, type Queue } from "../tables/queue.js";
import { columnsOf, type Distances, rowsOfTargets } from "./distances.js";
import type { Target } from "./targets.js";

const MOST_LAYERS = 16;
const LAYER_BITS = 4;
const MOST_SOURCES = 16;
const MOST_ENTRIES = 24_000_000;
const CELLS_PER_PAUSE = 8192;

function entryBudget(meter: Meter): number {
  return Math.min(MOST_ENTRIES, (meter.byteLimit - meter.bytes) / 32);
}

/** How many targets there is memory for. */
export function affordableTargets(model: Model, meter: Meter): number {
  return Math.max(0, Math.floor(entryBudget(meter) / model.grid.board.size) - 1);
}

function weightOf(site: Site, fuel: Counter | undefined): number {
  const isPlainPrice = site.isHole || (site.entry === undefined && site.gives.length + site.stages.length === 0);
  return fuel !== undefined && site.field >= 0 && isPlainPrice && !site.isExit ? countOf(site.firstPrice, fuel) : 0;
}

export class CellDistances implements Distances {
  readonly table: Float64Array;
  private readonly width: number;
  private readonly fuel: Counter | undefined;
  private readonly sources: Site[];
  private readonly layers: number;
  /** By site: how much fuel it takes. */
  private readonly weights: number[];
  private readonly targetRows: Float64Array[] = [];
  private readonly scratch: Float64Array;
  private readonly pads = new Map<number, number[]>();
  private readonly queue: Queue;
  /** While a column is filled, for each cell: the lowest layer that is final. */
  private readonly settled: Uint8Array;

  constructor(
    private readonly model: Model,
    private readonly targets: readonly Target[],
    private readonly meter: Meter,
  ) {
    const { board, prices } = model.grid;
    const { fields, counters } = model.parts;
    this.width = targets.length + 1;
    const mostLayers = Math.min(MOST_LAYERS, entryBudget(meter) / (board.size * this.width));
    const isScarce = (fuel: Counter): boolean => fuel.most + 1 <= mostLayers && fuel.sourceCount <= MOST_SOURCES;
    const isFromNodes = (fuel: Counter): boolean => fields.every(({ gives }) => countOf(gives, fuel) === 0);
    const fuel = counters.fuels.find(
      (it) => isScarce(it) && isFromNodes(it) && fields.some((site) => weightOf(site, it) > 0),
    );
    this.fuel = fuel;
    this.sources = fuel === undefined ? [] : model.events.filter(({ gives }) => countOf(gives, fuel) > 0);
    this.layers = (fuel?.most ?? 0) + 1;
    this.weights = model.sites.map((site) => weightOf(site, fuel));
    this.table = allocate(Float64Array, (board.size * this.layers + 1) * this.width, meter);
    this.scratch = allocate(Float64Array, targets.length * this.width, meter);
    this.queue = createQueue(prices.isUniform, meter);
    this.settled = allocate(Uint8Array, board.size, meter);
    for (const pad of board.cellsWith(Feature.teleport)) {
      const { teleport } = model.siteOf(pad);
      if (teleport >= 0 && !this.pads.get(teleport)?.push(pad)) this.pads.set(teleport, [pad]);
    }
  }

  *fill(): Work<void> {
    const { model, table, targets } = this;
    for (let from = 0; from < table.length; from += 2 ** 18) {
      if (from > 0) yield;
      table.fill(Infinity, from, from + 2 ** 18);
    }
    for (const [column, { cells }] of columnsOf(model, targets).entries()) {
      if (cells.length === 0) for (let at = column; at < table.length; at += this.width) table[at] = 0;
      this.settled.fill(this.layers);
      for (const cell of cells) this.offer(column, cell, 0, 0);
      for (const cell of cells) if (model.siteOf(cell).teleport >= 0) this.walkInto(column, cell, 0, 0);
      while (!this.flood(column)) yield;
      if (this.meter.isDue()) yield;
    }
    for (let layer = 0; layer < this.layers; layer++) {
      this.targetRows.push(rowsOfTargets(model, targets, table, (cell) => this.at(cell, layer)));
    }
  }

  private at(cell: number, layer: number): number {
    return (cell * this.layers + layer) * this.width;
  }

  private offer(column: number, cell: number, layer: number, cost: number): void {
    const index = this.at(cell, layer) + column;
    if (cost >= this.table[index]) return;
    this.table[index] = cost;
    this.queue.push(cost, (cell << LAYER_BITS) | layer);
  }

  private walkInto(column: number, cell: number, spent: number, cost: number): void {
    const { grid, siteAt } = this.model;
    const layer = spent + this.weights[siteAt[cell]];
    for (let ways = grid.into[cell]; ways !== 0; ways &= ways - 1) {
      const direction = lowestBit(ways);
      const before = cell + grid.offsets[direction];
      if (layer >= this.settled[before] || siteAt[before] === DROPPED) continue;
      this.offer(column, before, layer, cost + grid.costOf(cell, direction));
    }
  }

  private flood(column: number): boolean {
    const { queue, settled, table, pads, model } = this;
    let left = CELLS_PER_PAUSE;
    for (; queue.size > 0 && left > 0; left--) {
      const cost = queue.least;
      const entry = queue.pop();
      const [cell, layer] = [entry >> LAYER_BITS, entry & (MOST_LAYERS - 1)];
      if (layer >= settled[cell]) continue;
      for (let above = layer; above < settled[cell]; above++) table[this.at(cell, above) + column] = cost;
      settled[cell] = layer;
      if (pads.size === 0 || model.siteOf(cell).teleport < 0) this.walkInto(column, cell, layer, cost);
      if (pads.size > 0) for (const pad of pads.get(cell) ?? []) this.walkInto(column, pad, layer, cost);
    }
    this.meter.effort += CELLS_PER_PAUSE - left;
    return left > 0;
  }

  /** The most fuel that can still be spent. */
  private fuelLeft({ words }: Situation): number {
    const { fuel, sources } = this;
    if (fuel === undefined) return 0;
    let left = fuel.read(words);
    for (const site of sources) if (this.model.isPending(site, words)) left += countOf(site.gives, fuel);
    return Math.min(left, this.layers - 1);
  }

  /** The layer in which the holes could all be made anew. */
  private withHoles(layer: number, { words, fixed, length }: Situation): number {
    let total = layer;
    for (let index = fixed; index < length; index++) total += this.weights[this.model.siteAt[words[index]]];
    return Math.min(total, this.layers - 1);
  }

  private asTheCrowFlies(from: number, to: number): number {
    const { board, prices } = this.model.grid;
    if (this.pads.size > 0) return 0;
    const [fromRow, toRow] = [(from / board.width) | 0, (to / board.width) | 0];
    const [across, along] = [Math.abs(from - to - (fromRow - toRow) * board.width), Math.abs(fromRow - toRow)];
    return prices.least * (board.rules.moves === 4 ? across + along : Math.max(across, along));
  }

  rowOf(cell: number, situation: Situation): number {
    const left = this.fuelLeft(situation);
    const all = this.withHoles(left, situation);
    if (all === left) return this.at(cell, left);
    const { table, width } = this;
    const [row, clear, anywhere] = [table.length - width, this.at(cell, left), this.at(cell, all)];
    for (let column = 0; column < width; column++) table[row + column] = table[clear + column];
    for (let index = situation.fixed; index < situation.length; index++) {
      const hole = situation.words[index];
      const [lead, onward] = [this.asTheCrowFlies(cell, hole), this.at(hole, left)];
      for (let column = 0; column < width; column++) {
        const throughHole = Math.max(table[anywhere + column], lead + table[onward + column]);
        if (throughHole < table[row + column]) table[row + column] = throughHole;
      }
    }
    return row;
  }

  between(situation: Situation): Float64Array {
    const left = this.fuelLeft(situation);
    const all = this.withHoles(left, situation);
    if (all === left) return this.targetRows[left];
    const { table, width, scratch, model } = this;
    const { words, fixed, length } = situation;
    const anywhere = this.targetRows[all];
    const isSymmetric = model.grid.prices.isUniform && model.grid.into === model.grid.out && this.pads.size === 0;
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
