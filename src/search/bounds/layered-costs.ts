/** The cost from every cell to some cells, for each amount of fuel that may be spent on the way. */
import type { Entry } from "../../game/entry.js";
import { addTo } from "../../level/lists.js";
import { allocate } from "../graph/arrays.js";
import { Spread } from "../graph/spread.js";
import type { Meter, Work } from "../scheduler/meter.js";
import { DROPPED, type Model } from "../task/model.js";
import { lowestBit } from "../task/moves.js";

/** Whether a step into a cell can end there, in any form of its tile. */
function mayBeGround({ jump, later }: Entry): boolean {
  return jump < 0 || later.some(mayBeGround);
}

export class LayeredCosts {
  /** Its nodes are `cell * layers + layer`, where the layer is the fuel that is spent. */
  private readonly spread: Spread;
  /** For each cell, the lowest layer whose cost is final. A higher one comes later, and is no better. */
  private readonly settled: Uint8Array;
  /** By target: the teleporters that lead to it. */
  private readonly pads = new Map<number, number[]>();

  /** `weights` says how much fuel each entry takes. */
  constructor(
    private readonly model: Model,
    private readonly layers: number,
    private readonly weights: readonly number[],
    meter: Meter,
  ) {
    const { board, prices } = model.grid;
    this.spread = new Spread(board.size * layers, prices.isUniform, meter);
    this.settled = allocate(Uint8Array, board.size, meter);
    for (const pad of board.marked) if (model.entryAt(pad).jump >= 0) addTo(this.pads, model.entryAt(pad).jump, pad);
  }

  /** The costs by node, valid until the next call. A cell's cost for an amount is the least up to that layer. */
  *toward(cells: readonly number[]): Work<Float64Array> {
    const { spread, layers, settled, pads, model } = this;
    const { costs } = spread;
    const hasPads = pads.size > 0;
    spread.clear();
    settled.fill(layers);
    for (const cell of cells) spread.offer(cell * layers, 0, -1);
    if (spread.isBreadthFirst) for (const cell of cells) settled[cell] = 0;
    for (const cell of cells) if (model.entryAt(cell).jump >= 0) this.walkInto(cell, 0, 0);
    yield* spread.run((node) => {
      const cell = layers === 1 ? node : (node / layers) | 0;
      const layer = node - cell * layers;
      if (!spread.isBreadthFirst) {
        if (layer >= settled[cell]) return false;
        settled[cell] = layer;
      }
      if (!hasPads || mayBeGround(model.entryAt(cell))) this.walkInto(cell, layer, costs[node]);
      if (hasPads) for (const pad of pads.get(cell) ?? []) this.walkInto(pad, layer, costs[node]);
      return false;
    });
    return costs;
  }

  /** In a breadth-first spread a cost is final as soon as it is offered. */
  private walkInto(cell: number, spent: number, cost: number): void {
    const { spread, settled, layers } = this;
    const { grid, entryIds } = this.model;
    const { offsets } = grid;
    const id = entryIds[cell];
    const layer = spent + this.weights[id];
    if (id === DROPPED || layer >= layers) return;
    const { isBreadthFirst } = spread;
    const total = cost + grid.prices.most;
    for (let ways = grid.into[cell]; ways !== 0; ways &= ways - 1) {
      const side = lowestBit(ways);
      const before = cell + offsets[side];
      if (layer >= settled[before]) continue;
      if (isBreadthFirst) {
        settled[before] = layer;
        spread.append(before * layers + layer, total);
      } else spread.offer(before * layers + layer, cost + grid.costOf(cell, side), -1);
    }
  }
}
