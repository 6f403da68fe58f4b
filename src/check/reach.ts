/** Which cells some game can enter, if it played on past a win. */

import type { Task } from "../game/task.js";
import { affordableRegions } from "../search/closure/affordable.js";
import { prepareWinnability } from "../search/closure/prepare.js";
import { StateGraph } from "../search/closure/state-graph.js";
import { allocate } from "../search/graph/arrays.js";
import { IntList } from "../search/graph/int-list.js";
import type { Meter, Work } from "../search/meter.js";

export class Reach {
  /** Otherwise more may be reachable. */
  isWhole = false;
  private readonly graph: StateGraph;
  private readonly crossed: Uint8Array;
  private readonly isVisited: IntList;
  /** Pairs of a state and the number of its choices that were tried. */
  private readonly stack: IntList;
  private unseen: number[] | undefined;

  /** `main` has been searched already, so what it has seen counts too. */
  constructor(
    main: StateGraph,
    private readonly meter: Meter,
  ) {
    const { regions, guide } = main;
    this.crossed = allocate(Uint8Array, regions.model.grid.board.size, meter);
    this.graph = new StateGraph(regions, guide, { eager: guide.roles.helpful, crossed: this.crossed }, meter);
    this.graph.closure.seen.set(main.closure.seen);
    this.isVisited = new IntList(meter);
    this.stack = new IntList(meter);
  }

  readonly isReached = (cell: number): boolean =>
    this.crossed[cell] === 1 || this.graph.closure.seen[this.graph.regions.regionOf(cell)] === 1;

  /** Goes on from where the last call stopped. */
  *explore(giveUpAt: number): Work<void> {
    const { graph, stack, meter, isVisited, crossed } = this;
    const { regions, closure } = graph;
    if (this.unseen === undefined) {
      const first = graph.first();
      // Nobody asks whether a wall can be reached, unless it hides a pickup.
      const matters = (region: number): boolean =>
        regions.entries[region].entered === undefined ||
        regions.model.grid.board.tileAt(regions.cells[region]).gives.length > 0;
      this.unseen = (yield* affordableRegions(regions, regions.model.first(), meter)).filter(matters);
      if (!this.hasSeenAll()) this.open(first);
    }
    while (stack.length > 0 && meter.effort <= giveUpAt && !this.hasSeenAll()) {
      const id = stack.values[stack.length - 2];
      const index = stack.values[stack.length - 1]++;
      if (index === graph.countChoices(id)) stack.length -= 2;
      else if (isVisited.get(graph.follow(id, index)) === 0) this.open(graph.follow(id, index));
      meter.effort += 8;
      if (meter.isDue() || meter.allowance(1) === 0) yield;
    }
    const { values, length } = regions.areas.crossings;
    for (let at = 0; at < length; at += 2)
      if (closure.seen[regions.regionOf(values[at])] === 1) crossed[values[at + 1]] = 1;
    this.isWhole = stack.length === 0 || this.hasSeenAll();
  }

  private open(id: number): void {
    this.isVisited.set(id, 1);
    this.graph.rank(id);
    this.stack.push(id);
    this.stack.push(0);
  }

  private hasSeenAll(): boolean {
    const { crossed, unseen = [] } = this;
    const { regions, closure } = this.graph;
    const { grid } = regions.model;
    const isSeen = (region: number): boolean =>
      closure.seen[region] === 1 || (crossed[regions.cells[region]] === 1 && !regions.entries[region].isPureGate);
    while (unseen.length > 0 && isSeen(unseen[unseen.length - 1])) unseen.pop();
    if (unseen.length > 0) return false;
    // A teleporter is entered, but never stood on.
    const isAccounted = (cell: number): boolean =>
      regions.regionOf(cell) >= 0 || crossed[cell] === 1 || !grid.isPassable(cell);
    return regions.hasOnlySimpleEdges || grid.board.marked.every(isAccounted);
  }
}

export function* findReach(task: Task, meter: Meter): Work<(cell: number) => boolean> {
  const { graph } = yield* prepareWinnability(task, new Set(), meter);
  const reach = new Reach(graph, meter);
  yield* reach.explore(Infinity);
  return reach.isReached;
}
