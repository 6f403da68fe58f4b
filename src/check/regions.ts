/** A model's cells merged into vertices: each region of floor is one, and so is each run of equal doors. */
import { lowestBit } from "../search/grid/moves.js";
import { type Meter, STEPS_PER_CALL, type Work } from "../search/meter.js";
import { isPureGate } from "../search/model/build.js";
import { DROPPED, type Model, PLAIN } from "../search/model/model.js";
import type { Site } from "../search/model/site.js";
import type { Counter } from "../search/model/situation.js";
import { allocate } from "../search/tables/arrays.js";
import { findCircuits } from "./circuits.js";

const VERTEX_BYTES = 120;

export class Regions {
  /** By cell: its vertex plus 1, or 0. */
  private readonly numbers: Int32Array;
  /** By vertex: its first cell, its site, and the vertices that a move from it can enter. */
  readonly cells: number[] = [];
  readonly sites: Site[] = [];
  readonly edges: number[][] = [];
  private circuits: Int32Array | undefined;

  /** The cells in `apart` stay vertices of their own. */
  constructor(
    readonly model: Model,
    private readonly apart: ReadonlySet<number>,
    private readonly meter: Meter,
  ) {
    this.numbers = allocate(Int32Array, model.grid.board.size, meter);
  }

  /** -1 for a cell that is not joined to the start. */
  vertexOf(cell: number): number {
    return this.numbers[cell] - 1;
  }

  /** The vertex on which the walker stands after entering one, or -1. */
  landingOf(vertex: number): number {
    const { teleport } = this.sites[vertex];
    return teleport < 0 ? vertex : this.vertexOf(teleport);
  }

  *build(): Work<void> {
    const { model, numbers, meter, cells, edges } = this;
    const { out, into, offsets, board } = model.grid;
    yield* openAmpleLocks(model);
    const stack: number[] = [];
    const borders: number[] = [];
    const grow = (): void => {
      for (let steps = 0; steps < STEPS_PER_CALL && stack.length > 0; steps++) {
        const cell = stack.pop() as number;
        for (let ways = out[cell]; ways !== 0; ways &= ways - 1) {
          const next = cell + offsets[lowestBit(ways)];
          if (numbers[next] === numbers[cell]) continue;
          if (numbers[next] === 0 && into[cell] & ways & -ways && this.areAlike(cell, next)) {
            numbers[next] = numbers[cell];
            stack.push(next);
          } else borders.push(cell, next);
        }
        meter.effort += 4;
      }
    };
    for (let cell = 0; cell < board.size; cell++) {
      if (model.siteAt[cell] === DROPPED || numbers[cell] !== 0) continue;
      meter.reserve(VERTEX_BYTES);
      numbers[cell] = cells.push(cell);
      this.sites.push(model.siteOf(cell));
      edges.push([]);
      stack.push(cell);
      while (stack.length > 0) {
        grow();
        if (meter.isDue()) yield;
      }
    }
    // The borders of one vertex lie together, so the last vertex that listed a neighbour tells a repeat.
    const listedBy = allocate(Int32Array, cells.length + 1, meter);
    for (let at = 0; at < borders.length; at += 2) {
      const from = numbers[borders[at]];
      const to = numbers[borders[at + 1]];
      if (from !== to && listedBy[to] !== from) edges[from - 1].push(to - 1);
      listedBy[to] = from;
      if (at % 65_536 === 65_534) yield;
    }
    const isDirected = into !== out || this.sites.some(({ teleport }) => teleport >= 0);
    if (isDirected) this.circuits = yield* findCircuits(edges, (vertex) => this.landingOf(vertex), meter);
  }

  /** False if no walker, whatever it holds, can go from one vertex to the other and back. */
  mayReturn(from: number, to: number): boolean {
    return this.circuits === undefined || this.circuits[from] === this.circuits[to];
  }

  private areAlike(cell: number, other: number): boolean {
    const { model, apart } = this;
    if (apart.size > 0 && (apart.has(cell) || apart.has(other))) return false;
    if (model.siteAt[cell] === PLAIN || model.siteAt[other] === PLAIN)
      return model.siteAt[cell] === model.siteAt[other];
    const { cells } = model.grid.board;
    const isDoor = (site: Site): boolean => isPureGate(site) && !site.isLanding && site.teleport < 0;
    return cells[cell] === cells[other] && isDoor(model.siteOf(cell)) && isDoor(model.siteOf(other));
  }
}

/** Locks are as good as floor if the walker starts with enough to open them all, and nothing else reads that count. */
function* openAmpleLocks(model: Model): Work<void> {
  const { siteAt, sites } = model;
  if (!sites.some((site) => site.isLock)) return;
  const counts = new Int32Array(sites.length);
  for (let cell = 0; cell < siteAt.length; cell++) counts[siteAt[cell]]++;
  yield;
  const owed = new Map<Counter, number>();
  for (const [index, site] of sites.entries()) {
    for (const { counter, count } of site.firstPrice)
      owed.set(counter, (owed.get(counter) ?? 0) + count * counts[index]);
    for (const { counter } of [...site.needs, ...site.toll]) owed.set(counter, Infinity);
    if (site.wall !== undefined) owed.set(model.parts.counters.breaks, Infinity);
  }
  const isFree = sites.map(
    ({ isLock, needs, forbids, firstPrice }) =>
      isLock &&
      needs.length + forbids.length === 0 &&
      firstPrice.every(({ counter }) => counter.initial >= (owed.get(counter) as number)),
  );
  if (isFree.includes(true))
    for (let cell = 0; cell < siteAt.length; cell++) if (isFree[siteAt[cell]]) siteAt[cell] = PLAIN;
}
