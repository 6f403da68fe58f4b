/** Turns a list of choices into the cells of a short legal route that makes them, and whose last move is the last choice. */
import { lowestBit } from "../search/grid/moves.js";
import type { Meter, Work } from "../search/meter.js";
import { EFFECT, INERT, PLAIN } from "../search/model/model.js";
import { countOf } from "../search/model/site.js";
import type { Situation } from "../search/model/situation.js";
import { allocate } from "../search/tables/arrays.js";
import type { Trail } from "./explorer.js";
import type { StateGraph } from "./state-graph.js";

export class Witness {
  /** By cell stood on: the cell before it plus 1, and the cell that the move entered. */
  private readonly before: Int32Array;
  private readonly entered: Int32Array;

  constructor(
    private readonly graph: StateGraph,
    private readonly meter: Meter,
  ) {
    const { size } = graph.regions.model.grid.board;
    [this.before, this.entered] = [allocate(Int32Array, size, meter), allocate(Int32Array, size, meter)];
  }

  *cellsOf(last: Trail): Work<number[]> {
    const { model } = this.graph.regions;
    const steps: Trail[] = [];
    for (let trail = last; trail.before !== undefined; trail = trail.before) steps.push(trail);
    const situation = model.parts.layout.first();
    const cells = [model.parts.start];
    for (const { choice, before } of steps.reverse()) {
      this.graph.choicesOf((before as Trail).state);
      const within = new Set(this.graph.within);
      while (!(yield* this.walk(cells, situation, choice, within)));
    }
    return cells;
  }

  /** Walks to the choice and returns true, or else to the nearest free pickup that may help. */
  private *walk(cells: number[], situation: Situation, choice: number, within: ReadonlySet<number>): Work<boolean> {
    const { before, entered, meter } = this;
    const { regions, eager } = this.graph;
    const { model } = regions;
    const { out, offsets } = model.grid;
    const start = cells[cells.length - 1];
    const queue = [start];
    const pickups: [from: number, cell: number][] = [];
    let found: [from: number, cell: number] | undefined;
    let isInSight = false;
    before[start] = start + 1;
    const leave = (from: number): void => {
      for (let ways = out[from]; ways !== 0 && found === undefined; ways &= ways - 1) {
        const cell = from + offsets[lowestBit(ways)];
        const site = model.siteOf(cell);
        const outcome = model.siteAt[cell] === PLAIN ? INERT : model.foresee(site, cell, situation);
        const landing = site.teleport < 0 ? cell : site.teleport;
        if (regions.vertexOf(cell) === choice && regions.vertexOf(from) !== choice) {
          isInSight = true;
          if (!eager || outcome === EFFECT) found = [from, cell];
        } else if (outcome === EFFECT && eager && !model.hasPrice(site, cell, situation)) pickups.push([from, cell]);
        else if (outcome === INERT && before[landing] === 0 && within.has(regions.vertexOf(landing))) {
          before[landing] = from + 1;
          entered[landing] = cell;
          queue.push(landing);
        }
      }
    };
    for (let head = 0; head < queue.length && found === undefined; head++) {
      leave(queue[head]);
      meter.effort += 8;
      if (meter.isDue()) yield;
    }
    const { firstPrice, needs } = regions.sites[choice];
    const lacking = [...firstPrice, ...needs].filter(({ counter, count }) => counter.read(situation.words) < count);
    const helps = ([, cell]: [number, number]): boolean =>
      lacking.some(({ counter }) => countOf(model.siteOf(cell).gives, counter) > 0);
    const [from, last] = found ?? (isInSight ? pickups.find(helps) : undefined) ?? pickups[0];
    const stretch = [last];
    for (let cell = from; cell !== start; cell = before[cell] - 1) stretch.push(entered[cell]);
    for (const cell of queue) before[cell] = 0;
    for (const cell of stretch.reverse()) {
      cells.push(cell);
      if (model.siteOf(cell).teleport >= 0) cells.push(model.siteOf(cell).teleport);
    }
    model.move(last, situation, false);
    return found !== undefined;
  }
}
