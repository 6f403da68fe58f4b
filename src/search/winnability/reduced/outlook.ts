/**
 * A hopeful look ahead from a state: the walker spreads over the map, keeps all that it finds and pays for nothing.
 *
 * Precondition: the walker only takes steps. Exact as a proof of loss, since every real game stays within what is
 * reached. Otherwise it guesses at the work that is left, from the obstacles on its cheapest ways to the goal.
 */

import type { Entry } from "../../../game/entry.js";
import { BARE } from "../../../game/entry.js";
import { type Forecast, type Hope, SCARCE } from "../../../game/forecast.js";
import { addAll, type Counter, holdsAll, type PackedState } from "../../../game/state.js";
import type { Tile } from "../../../level/tile.js";
import { allocate } from "../../graph/arrays.js";
import { Heap } from "../../graph/heap.js";
import { IntList } from "../../graph/int-list.js";
import type { Meter, Work } from "../../scheduler/meter.js";
import { PointsOfNoReturn } from "./no-return.js";
import type { Regions } from "./regions.js";
import { RelaxedMap } from "./relaxed-map.js";

/** The guesses at the work of a gate that is shut, of a scarce effort, of a part of the goal and of another pickup. */
const GATE = 2;
const SCARCE_WORK = 4;
const PART = 4;
const PICKUP = 3;

export class Outlook implements Hope {
  state: PackedState;
  readonly rich: PackedState;
  private readonly map: RelaxedMap;
  private readonly forecasts: Forecast[];
  /** What a hook may bring, so that nothing is known about it. */
  private readonly unbounded: Counter[] = [];
  private noReturn: PointsOfNoReturn | undefined;
  /** By node: the least effort to it, the node before it, and the last look that planned to pass it. */
  private costs: Float64Array = new Float64Array(0);
  private parents: Int32Array = new Int32Array(0);
  private planned: Int32Array = new Int32Array(0);
  private look = 0;
  /** By node: the effort of entering it, or -1 if that has yet to be asked. */
  private efforts: Float64Array = new Float64Array(0);
  private readonly watchers: Required<Forecast>[];
  /** The nodes to expand at the present cost, those at a higher one, and the edges that were refused. */
  private readonly stack: IntList;
  private readonly heap: Heap;
  private readonly refused: IntList;
  private banned: Uint8Array | undefined;
  /** The nodes of each pickup to collect, of each stop, of the exits and of each other pickup. */
  private pickups: [Counter, number[]][] = [];
  private stops: number[][] = [];
  private exits: number[] = [];
  private extras: number[] = [];

  constructor(
    private readonly regions: Regions,
    private readonly meter: Meter,
  ) {
    const { model } = regions;
    const { hooks, items } = model.parts.setup;
    this.state = model.first();
    this.rich = model.first();
    this.map = new RelaxedMap(regions, meter);
    this.forecasts = hooks.flatMap(({ forecast }) => forecast ?? []);
    this.watchers = this.forecasts.filter(({ approach }) => approach !== undefined) as Required<Forecast>[];
    for (const { counter, uses } of items.values()) if (uses.some(({ writes }) => writes)) this.unbounded.push(counter);
    this.stack = new IntList(meter);
    this.heap = new Heap(meter);
    this.refused = new IntList(meter);
  }

  *build(): Work<void> {
    const { map, meter } = this;
    const { pickups, stops, exits } = this.regions.model.parts;
    yield* map.build();
    const nodesOf = (cells: readonly number[]): number[] =>
      cells.map((cell) => map.nodes[cell]).filter((node) => node >= 0);
    this.costs = allocate(Float64Array, map.cells.length, meter);
    this.efforts = allocate(Float64Array, map.cells.length, meter);
    this.parents = allocate(Int32Array, map.cells.length, meter);
    this.planned = allocate(Int32Array, map.cells.length, meter);
    this.pickups = [...pickups].map(([flag, cells]) => [flag, nodesOf(cells)]);
    this.stops = stops.map(nodesOf);
    this.exits = nodesOf(exits);
    this.extras = [...map.entries.keys()].filter(
      (node) => map.entries[node].gives.length > 0 && !map.entries[node].collected,
    );
    if (this.forecasts.some(({ isOnce }) => isOnce)) this.noReturn = new PointsOfNoReturn(map, meter);
  }

  /** Infinity proves that the game is lost. `banned` is by region. */
  judge(state: PackedState, banned: Uint8Array | undefined): number {
    const { model } = this.regions;
    const { costs, map } = this;
    if (model.game.isStuck(state)) return Infinity;
    this.state = state;
    this.banned = banned;
    this.look++;
    this.spread();
    const parts = [
      ...this.pickups.flatMap(([flag, nodes]) => (flag.read(state) === 0 ? [nodes] : [])),
      ...this.stops.slice(model.parts.stage.read(state)),
      ...(model.hasExits ? [this.exits] : []),
    ];
    const scarce: number[] = [];
    let work = parts.length * PART;
    let deepest = 0;
    for (const nodes of parts) {
      let nearest = -1;
      for (const node of nodes) if (costs[node] < (costs[nearest] ?? Infinity)) nearest = node;
      if (nearest < 0) return Infinity;
      deepest = Math.max(deepest, costs[nearest]);
      work += this.plan(nearest, scarce);
    }
    if (this.noReturn?.divide(map.nodes[state.cell], costs, this.isOnce, parts, model.hasExits)) return Infinity;
    for (const node of this.extras) {
      if (map.entries[node].isPending(state)) work += PICKUP;
    }
    for (const forecast of this.forecasts) work += forecast.end?.(this, Math.floor(deepest / SCARCE), scarce) ?? 0;
    return work;
  }

  private readonly isOnce = (node: number): boolean => {
    const { map, state } = this;
    const forecasts = map.forecasts[node];
    const tile = forecasts.length === 0 ? undefined : this.regions.model.game.tileNow(state, map.cells[node]);
    return tile !== undefined && forecasts.some((forecast) => forecast.isOnce?.(this, tile));
  };

  /** The work on the way to a node that no other way has counted. The first scarce effort on it is noted. */
  private plan(last: number, scarce: number[]): number {
    const { costs, parents, planned, look } = this;
    let work = 0;
    for (let node = last; parents[node] >= 0 && planned[node] !== look; node = parents[node]) {
      const effort = costs[node] - costs[parents[node]];
      planned[node] = look;
      work += effort < SCARCE ? effort : SCARCE_WORK;
      if (effort >= SCARCE && costs[parents[node]] < SCARCE) scarce.push(this.map.cells[node]);
    }
    return work;
  }

  private spread(): void {
    const { state, rich, costs, stack, heap, refused, map } = this;
    const { firsts } = map;
    const first = map.nodes[state.cell];
    rich.copyFrom(state);
    for (const counter of this.unbounded) counter.write(rich, counter.most);
    for (const forecast of this.forecasts) forecast.begin?.(this);
    costs.fill(Infinity);
    this.efforts.fill(-1);
    refused.length = 0;
    this.reach(first, 0, -1);
    while (stack.length + heap.size > 0) {
      while (stack.length + heap.size > 0) {
        const cost = stack.length > 0 ? 0 : heap.least;
        const node = stack.length > 0 ? stack.pop() : heap.pop();
        if (cost > costs[node]) continue;
        for (let edge = firsts[node]; edge < firsts[node + 1]; edge++) this.step(edge, true);
        this.meter.effort += 12;
      }
      const tried = refused.length;
      refused.length = 0;
      for (let index = 0; index < tried; index++) this.efforts[map.heads[refused.values[index]]] = -1;
      for (let index = 0; index < tried; index++) this.step(refused.values[index], false);
      this.meter.effort += tried * 4;
    }
  }

  private step(edge: number, isFresh: boolean): void {
    const { map, costs, efforts, watchers } = this;
    const node = map.heads[edge];
    const from = map.tails[edge];
    let effort = 0;
    for (let index = 0; map.isWatched[node] && index < watchers.length; index++) {
      effort += watchers[index].approach(map.cells[node], map.directions[edge]);
    }
    if (costs[from] >= costs[node]) return;
    if (efforts[node] < 0) efforts[node] = this.effortOf(node);
    effort += efforts[node];
    if (effort === Infinity) this.refused.push(edge);
    else if (costs[from] + effort < costs[node]) this.reach(node, costs[from] + effort, from, isFresh && effort === 0);
  }

  private reach(node: number, cost: number, from: number, isNext = true): void {
    const { state, rich, costs } = this;
    const entry = this.map.entries[node];
    if (costs[node] === Infinity) {
      if (entry.gives.length > 0 && entry.isPending(state)) addAll(rich, entry.gives, 1);
      if (entry.toggles?.read(rich) === 0) entry.toggles.write(rich, 1);
    }
    costs[node] = cost;
    this.parents[node] = from;
    if (isNext) this.stack.push(node);
    else this.heap.push(cost, node);
  }

  private effortOf(node: number): number {
    const { map, state, banned } = this;
    const { game } = this.regions.model;
    const cell = map.cells[node];
    const tile = map.tiles[node];
    if (banned !== undefined && banned[this.regions.regionOf(cell)] === 1) return Infinity;
    if (tile.forms.length === 1) return this.effortInto(node, tile, map.entries[node]);
    if (!tile.isOverlaid) return this.effortInto(node, game.tileNow(state, cell), game.entryNow(state, cell));
    // A tile that changes with the clock is hoped to be in its most yielding form.
    const { later } = map.entries[node];
    return later.reduce(
      (least, entry, index) => Math.min(least, this.effortInto(node, tile.forms[index + 1], entry)),
      Infinity,
    );
  }

  private effortInto(node: number, tile: Tile, entry: Entry): number {
    const cell = this.map.cells[node];
    const forecasts = this.map.forecasts[node];
    let effort = entry === BARE ? 0 : this.gateEffort(entry, cell);
    for (let index = 0; index < forecasts.length && effort < Infinity; index++) {
      effort += forecasts[index].effort?.(this, cell, tile) ?? 0;
    }
    return effort;
  }

  private gateEffort(entry: Entry, cell: number): number {
    const { state, rich } = this;
    if (entry.isSolid) return Infinity;
    if (!entry.mayRefuse) return 0;
    const price = entry.isFirst(state, cell) && !entry.isGrouped ? entry.firstPrice : entry.toll;
    if (!holdsAll(rich, entry.needs) || !holdsAll(rich, price)) return Infinity;
    if (entry.stands(state, cell) && entry.barrier?.breaks.read(state) === 0) return Infinity;
    return entry.allows(state) && !entry.hasPrice(state, cell) ? 0 : GATE;
  }
}
