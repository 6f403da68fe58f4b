/** The map for a hopeful look ahead: each area is a node, and so is each cell that is only crossed. Every step is an edge. */

import type { Entry } from "../../../game/entry.js";
import type { Forecast } from "../../../game/forecast.js";
import type { Tile } from "../../../level/tile.js";
import { allocate } from "../../graph/arrays.js";
import { IntList } from "../../graph/int-list.js";
import type { Meter, Work } from "../../scheduler/meter.js";
import { DROPPED } from "../../task/model.js";
import { lowestBit } from "../../task/moves.js";
import type { Regions } from "./regions.js";

const NONE: Int32Array = new Int32Array(0);

export class RelaxedMap {
  /** By cell: its node, or -1. */
  readonly nodes: Int32Array;
  /** By node: one of its cells, its tile and entry, the forecasts of the rules that act on it, and where its edges begin. */
  readonly cells: number[];
  readonly tiles: Tile[] = [];
  readonly entries: Entry[] = [];
  readonly forecasts: (readonly Forecast[])[] = [];
  /** By node: whether one of them wants to hear of each step into it. */
  readonly isWatched: boolean[] = [];
  firsts = NONE;
  /** By edge. The direction of a jump is -1. */
  tails = NONE;
  heads = NONE;
  directions = NONE;

  constructor(
    private readonly regions: Regions,
    private readonly meter: Meter,
  ) {
    const { numbers, cells } = regions.areas;
    this.nodes = allocate(Int32Array, numbers.length, meter);
    this.cells = Array.from(cells.values.subarray(0, cells.length));
  }

  *build(): Work<void> {
    const { nodes, cells, meter } = this;
    const { model, areas } = this.regions;
    const { out, offsets } = model.grid;
    for (let cell = 0; cell < nodes.length; cell++) {
      const isCrossed = areas.numbers[cell] === 0 && model.entryIds[cell] !== DROPPED;
      nodes[cell] = isCrossed ? cells.push(cell) - 1 : areas.numbers[cell] - 1;
    }
    const found = new IntList(meter);
    const firsts = allocate(Int32Array, cells.length + 1, meter);
    const add = (cell: number, next: number, direction: number): void => {
      if (nodes[next] < 0 || nodes[next] === nodes[cell]) return;
      firsts[nodes[cell]]++;
      found.push(nodes[cell]);
      found.push(nodes[next]);
      found.push(direction);
    };
    for (let cell = 0; cell < nodes.length; cell++) {
      if (nodes[cell] < 0) continue;
      for (let ways = out[cell]; ways !== 0; ways &= ways - 1)
        add(cell, cell + offsets[lowestBit(ways)], lowestBit(ways));
      if (model.entryAt(cell).jump >= 0) add(cell, model.entryAt(cell).jump, -1);
      meter.effort += 6;
      if (meter.isDue()) yield;
    }
    this.sortEdges(found, firsts);
    meter.reserve(cells.length * 64);
    for (const cell of cells) {
      this.tiles.push(model.grid.board.tileAt(cell));
      this.entries.push(model.entryAt(cell));
      this.forecasts.push(model.hooksOn(cell).flatMap(({ forecast }) => forecast ?? []));
      this.isWatched.push(this.forecasts[this.isWatched.length].some(({ approach }) => approach !== undefined));
      meter.effort += 20;
      if (meter.isDue()) yield;
    }
  }

  /** `firsts` comes with the number of edges of each node. */
  private sortEdges({ values, length }: IntList, firsts: Int32Array): void {
    for (let node = 1; node < firsts.length; node++) firsts[node] += firsts[node - 1];
    this.tails = allocate(Int32Array, length / 3, this.meter);
    this.heads = allocate(Int32Array, length / 3, this.meter);
    this.directions = allocate(Int32Array, length / 3, this.meter);
    for (let at = 0; at < length; at += 3) {
      const edge = --firsts[values[at]];
      this.tails[edge] = values[at];
      this.heads[edge] = values[at + 1];
      this.directions[edge] = values[at + 2];
    }
    this.firsts = firsts;
  }
}
