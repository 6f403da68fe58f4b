/** A backward search that finds the cost from every cell to some cells, for each amount of fuel that may be spent. */
import { addTo } from "../../level/lists.js";
import { Feature } from "../../level/tile.js";
import { lowestBit } from "../grid/moves.js";
import { type Meter, STEPS_PER_CALL, type Work } from "../meter.js";
import { DROPPED, type Model } from "../model/model.js";
import { allocate } from "../tables/arrays.js";
import { Heap } from "../tables/heap.js";

const LAYER_BITS = 4;
export const MOST_LAYERS = 1 << LAYER_BITS;

export class LayeredFlood {
  private readonly costs: Float64Array;
  /** For each cell, the lowest layer whose cost is final. */
  private readonly settled: Uint8Array;
  private readonly heap: Heap;
  // Where all moves cost the same and nothing teleports, a cost is final at once and a plain queue serves.
  private readonly queue: Int32Array | undefined;
  private head = 0;
  private tail = 0;
  private layerEnd = 0;
  private distance = 0;
  /** By target: the teleporters that lead to it. */
  private readonly pads = new Map<number, number[]>();

  /** `weights` says how much fuel each site takes. */
  constructor(
    private readonly model: Model,
    private readonly layers: number,
    private readonly weights: readonly number[],
    private readonly meter: Meter,
  ) {
    const { board, prices } = model.grid;
    this.costs = allocate(Float64Array, board.size * layers, meter);
    this.settled = allocate(Uint8Array, board.size, meter);
    this.heap = new Heap(meter);
    for (const pad of board.cellsWith(Feature.teleport)) {
      const { teleport } = model.siteOf(pad);
      if (teleport >= 0) addTo(this.pads, teleport, pad);
    }
    if (prices.isUniform && this.pads.size === 0) this.queue = allocate(Int32Array, board.size * layers, meter);
  }

  /** The costs by `cell * layers + layer`, valid until the next call. */
  *toward(cells: readonly number[]): Work<Float64Array> {
    const { costs, layers, queue } = this;
    for (let from = 0; from < costs.length; from += 2 ** 18) {
      if (from > 0) yield;
      costs.fill(Infinity, from, from + 2 ** 18);
    }
    this.settled.fill(layers);
    this.head = this.tail = 0;
    for (const cell of cells) {
      costs.fill(0, cell * layers, (cell + 1) * layers);
      if (queue === undefined) this.heap.push(0, cell << LAYER_BITS);
      else [queue[this.tail++], this.settled[cell]] = [cell << LAYER_BITS, 0];
    }
    [this.layerEnd, this.distance] = [this.tail, 1];
    for (const cell of cells) if (this.model.siteOf(cell).teleport >= 0) this.walkInto(cell, 0, 0);
    while (!(queue === undefined ? this.advanceByCost() : this.advanceInOrder(queue))) if (this.meter.isDue()) yield;
    return costs;
  }

  private walkInto(cell: number, spent: number, cost: number): void {
    const { grid, siteAt } = this.model;
    const { costs, settled, layers } = this;
    const layer = spent + this.weights[siteAt[cell]];
    for (let ways = layer < layers ? grid.into[cell] : 0; ways !== 0; ways &= ways - 1) {
      const direction = lowestBit(ways);
      const before = cell + grid.offsets[direction];
      if (layer >= settled[before]) continue;
      const total = cost + grid.costOf(cell, direction);
      if (total >= costs[before * layers + layer] || siteAt[before] === DROPPED) continue;
      costs[before * layers + layer] = total;
      this.heap.push(total, (before << LAYER_BITS) | layer);
    }
  }

  private advanceInOrder(queue: Int32Array): boolean {
    const { settled, costs, layers, weights } = this;
    const { siteAt, grid } = this.model;
    const { into, offsets, prices } = grid;
    let { head, tail, layerEnd, distance } = this;
    for (const pause = head + STEPS_PER_CALL; head < tail && head < pause; head++) {
      if (head === layerEnd) {
        layerEnd = tail;
        distance++;
      }
      const cell = queue[head] >> LAYER_BITS;
      const layer = (queue[head] & (MOST_LAYERS - 1)) + weights[siteAt[cell]];
      for (let ways = siteAt[cell] === DROPPED ? 0 : into[cell]; ways !== 0; ways &= ways - 1) {
        const before = cell + offsets[lowestBit(ways)];
        const final = settled[before];
        if (layer >= final) continue;
        for (let above = layer; above < final; above++) costs[before * layers + above] = distance * prices.most;
        settled[before] = layer;
        queue[tail++] = (before << LAYER_BITS) | layer;
      }
    }
    this.meter.effort += (head - this.head) * 2;
    [this.head, this.tail, this.layerEnd, this.distance] = [head, tail, layerEnd, distance];
    return head === tail;
  }

  private advanceByCost(): boolean {
    const { heap, settled, costs, pads, layers } = this;
    const hasPads = pads.size > 0;
    let left = STEPS_PER_CALL;
    for (; heap.size > 0 && left > 0; left--) {
      const cost = heap.least;
      const entry = heap.pop();
      const cell = entry >> LAYER_BITS;
      const layer = entry & (MOST_LAYERS - 1);
      if (layer >= settled[cell]) continue;
      for (let above = layer; above < settled[cell]; above++) costs[cell * layers + above] = cost;
      settled[cell] = layer;
      if (!hasPads || this.model.siteOf(cell).teleport < 0) this.walkInto(cell, layer, cost);
      if (hasPads) for (const pad of pads.get(cell) ?? []) this.walkInto(pad, layer, cost);
    }
    this.meter.effort += (STEPS_PER_CALL - left) * 8;
    return left > 0;
  }
}
