/**
 * Which cells some game can enter, if it played on past a win.
 *
 * Why it is exact. It follows every choice from the first state's closure, in a graph of its own, so each closure that
 * it meets is that of a real game. It ends early only when all is reached that could be if every gate were open.
 */

import { INERT } from "../game/entry.js";
import { countOf, type PackedState } from "../game/state.js";
import { allocate } from "../search/graph/arrays.js";
import { IntList } from "../search/graph/int-list.js";
import { Spread } from "../search/graph/spread.js";
import type { Meter, Work } from "../search/scheduler/meter.js";
import { affordableRegions, findJoinedCells } from "../search/winnability/reduced/affordable.js";
import { SIMPLE } from "../search/winnability/reduced/areas.js";
import { StateGraph } from "../search/winnability/reduced/state-graph.js";

export class Reach {
  private readonly graph: StateGraph;
  /** By cell: 1 if a move has crossed it. */
  private readonly crossed: Uint8Array;
  private readonly isVisited: IntList;
  /** Pairs of a state and the number of its choices that were tried. */
  private readonly stack: IntList;
  /** What may still be missing: regions, or cells where the edges do not say which cells they cross. */
  private unseen: number[] | undefined;
  private nextLookAt = 0;
  private readonly state: PackedState;
  private readonly spread: Spread;

  /** Without `countsWalls` it does not wait for walls and locks in large patches, unless they hide a pickup. */
  constructor(
    { regions, guide }: StateGraph,
    private readonly countsWalls: boolean,
    private readonly meter: Meter,
  ) {
    this.crossed = allocate(Uint8Array, regions.model.grid.board.size, meter);
    this.graph = new StateGraph(regions, guide, { eager: guide.roles.helpful, crossed: this.crossed }, meter);
    this.isVisited = new IntList(meter);
    this.stack = new IntList(meter);
    this.state = regions.model.first();
    this.spread = new Spread(regions.count, false, meter);
  }

  /** By cell: 1 or 0. If it is closed, the next call goes on from there. */
  *explore(): Work<Uint8Array> {
    const { graph, stack, meter, isVisited, crossed } = this;
    if (this.unseen === undefined) {
      const candidates = yield* this.listCandidates();
      yield* this.open(yield* graph.first());
      this.unseen = candidates;
    }
    while (stack.length > 0 && !this.hasSeenAll(this.unseen)) {
      const top = stack.length - 2;
      const id = stack.values[top];
      const index = stack.values[top + 1];
      if (index === graph.countChoices(id)) stack.length = top;
      else {
        const next = yield* graph.follow(id, index);
        if (isVisited.get(next) === 0) yield* this.open(next);
        stack.values[top + 1]++;
      }
      meter.effort += 8;
      if (meter.isDue() || meter.allowance(1) === 0) yield;
    }
    this.markCrossings();
    for (let cell = 0; cell < crossed.length; cell++) crossed[cell] = +this.isReached(cell);
    crossed[graph.regions.model.task.start] = 1;
    return crossed;
  }

  private *listCandidates(): Work<number[]> {
    const { regions } = this.graph;
    const { model } = regions;
    const { board } = model.grid;
    const matters = (cell: number): boolean =>
      this.countsWalls || model.entryAt(cell).entered === undefined || board.tileAt(cell).gives.length > 0;
    if (!regions.areas.hasUnknownLandings) {
      const affordable = yield* affordableRegions(regions, model.first(), this.meter);
      // A teleporter is no region, and is reached only through the one before it.
      const leadsFurther = (region: number): boolean =>
        regions.kinds.subarray(regions.firsts[region], regions.firsts[region + 1]).some((kind) => !(kind & SIMPLE));
      return affordable.filter((region) => matters(regions.cells[region]) || leadsFurther(region));
    }
    const isJoined = yield* findJoinedCells(model, this.meter);
    this.meter.reserve(board.size * 8);
    return [...board.cells.keys()].filter((cell) => isJoined(cell) && matters(cell));
  }

  private *open(id: number): Work<void> {
    const { graph, stack } = this;
    yield* this.markAffordable(graph.load(id, this.state));
    yield* graph.rank(id);
    this.isVisited.set(id, 1);
    stack.push(id);
    stack.push(0);
  }

  /** Each lock that the walker can pay its way to is reached, so thousands of walls need not be broken one by one. */
  private *markAffordable(state: PackedState): Work<void> {
    const { spread } = this;
    const { regions, closure } = this.graph;
    const { entries, cells, firsts, targets, model } = regions;
    const [fuel] = model.parts.counters.fuels;
    const hasWalls = model.parts.holes !== undefined && !model.hasHooks && regions.hasOnlySimpleEdges;
    if (!hasWalls || fuel === undefined || fuel.read(state) === 0) return;
    const priceOf = (region: number): number => {
      const entry = entries[region];
      const { isLock, needs, forbids, toll, firstPrice } = entry;
      if (countOf(needs, fuel) > 0 || toll.length + forbids.length > 0) return Infinity;
      if (entry.outcome(state, cells[region]) === INERT) return 0;
      return isLock && entry.allows(state) && firstPrice.length === 1
        ? countOf(firstPrice, fuel) || Infinity
        : Infinity;
    };
    spread.clear();
    spread.offer(regions.regionOf(state.cell), 0, -1);
    yield* spread.run((region) => {
      if (spread.costs[region] > fuel.read(state)) return true;
      closure.seen[region] = 1;
      for (let edge = firsts[region]; edge < firsts[region + 1]; edge++)
        spread.offer(targets[edge], spread.costs[region] + priceOf(targets[edge]), -1);
      return false;
    });
  }

  private isReached(cell: number): boolean {
    return this.crossed[cell] === 1 || this.graph.closure.seen[this.graph.regions.regionOf(cell)] === 1;
  }

  private markCrossings(): void {
    const { regions, closure } = this.graph;
    const { values, length } = regions.areas.crossings;
    for (let at = 0; at < length; at += 2)
      if (closure.seen[regions.regionOf(values[at])] === 1) this.crossed[values[at + 1]] = 1;
    this.meter.effort += length;
    this.nextLookAt = this.meter.effort + length * 4;
  }

  private hasSeenAll(unseen: number[]): boolean {
    const { regions, closure } = this.graph;
    const { hasUnknownLandings } = regions.areas;
    if (hasUnknownLandings && this.meter.effort >= this.nextLookAt) this.markCrossings();
    const isSeen = (last: number): boolean => (hasUnknownLandings ? this.isReached(last) : closure.seen[last] === 1);
    while (unseen.length > 0 && isSeen(unseen[unseen.length - 1])) unseen.pop();
    return unseen.length === 0;
  }
}
