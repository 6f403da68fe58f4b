/**
 * What can happen next. From a node, a small Dijkstra search over the direct walks passes everything that does nothing
 * and stops at each cell that does something. While a patch is live, the successors are single moves instead.
 */

import { EFFECT, REFUSED } from "../../../game/entry.js";
import type { PackedState } from "../../../game/state.js";
import { LIVE, openPatches } from "../../bounds/events.js";
import type { Walker, WalkGraph, Walks } from "../../bounds/walks.js";
import { Heap } from "../../graph/heap.js";
import type { Meter, Work } from "../../scheduler/meter.js";
import { threshold } from "../../scheduler/threshold.js";
import { DROPPED, type Model, PLAIN } from "../../task/model.js";
import { lowestBit } from "../../task/moves.js";
import { type Errands, FORBIDDEN } from "./errands.js";

/** On a larger map, measuring the walks from each hole costs more than moving cell by cell. */
const MOST_CELLS_WITH_HOLES = threshold("cells of a map whose holes have walks", 8192, [0]);

export class Successors {
  /** The outcome of `list`: for each successor, the cell entered last, the cost, and the errand that ends the route. */
  count = 0;
  readonly cells: number[] = [];
  readonly costs: number[] = [];
  readonly endings: number[] = [];

  // By vertex: the nodes, then the holes of the situation.
  private readonly reach: number[] = [];
  private readonly endingAt: number[] = [];
  private readonly before: number[] = [];
  private readonly hasStood: boolean[] = [];
  private readonly heap: Heap;
  private graph: WalkGraph | undefined;
  private lastGraph: WalkGraph | undefined;
  private missing = { cell: -1, wantsBorder: false };

  constructor(
    private readonly model: Model,
    private readonly walker: Walker,
    private readonly errands: Errands,
    private readonly meter: Meter,
    private readonly makesNoHoles = false,
  ) {
    this.heap = new Heap(meter);
  }

  /** False if it lacks some walks: run `measure` and call it again. */
  list(cell: number, state: PackedState): boolean {
    this.count = 0;
    this.graph = this.graphAt(cell, state);
    if (this.graph !== undefined) return this.jump(cell, state);
    const { grid, entryIds } = this.model;
    const ending = this.errands.ending.read(state);
    for (let ways = grid.out[cell]; ways !== 0; ways &= ways - 1) {
      const direction = lowestBit(ways);
      const next = cell + grid.offsets[direction];
      if (entryIds[next] !== DROPPED) this.add(next, grid.costOf(next, direction), ending);
    }
    this.meter.effort += 16;
    return true;
  }

  *measure(): Work<void> {
    yield* this.walker.measure(this.graph as WalkGraph, this.missing.cell, this.missing.wantsBorder);
  }

  /** Appends the cells from a state to its successor that enters `entered`. */
  *trace(cell: number, state: PackedState, entered: number, path: number[]): Work<void> {
    while (!this.list(cell, state)) yield* this.measure();
    const { graph, model } = this;
    const stops = [entered];
    if (graph !== undefined) {
      let vertex = this.before[this.vertexOf(entered, state)];
      for (; vertex >= 0; vertex = this.before[vertex]) stops.push(this.cellOf(vertex, state));
    }
    for (const stop of stops.reverse()) {
      const walk = graph === undefined ? [stop] : yield* this.walker.trace(graph, path.at(-1) as number, stop);
      for (let index = 0; index < walk.length; index++) path.push(walk[index]);
      if (model.entryAt(stop).jump >= 0) path.push(model.entryAt(stop).jump);
    }
  }

  private add(cell: number, cost: number, ending: number): void {
    this.cells[this.count] = cell;
    this.costs[this.count] = cost;
    this.endings[this.count++] = ending;
  }

  private graphAt(cell: number, state: PackedState): WalkGraph | undefined {
    const { model } = this;
    if (model.entryIds[cell] === PLAIN || model.nodeCells.length === 0) return undefined;
    if (state.length > state.fixed && model.grid.board.size > MOST_CELLS_WITH_HOLES.value) return undefined;
    const open = this.vertexOf(cell, state) < 0 ? LIVE : openPatches(model, state, this.makesNoHoles);
    if (open === LIVE) return undefined;
    if (this.lastGraph?.openPatches !== open) this.lastGraph = this.walker.graphFor(open);
    return this.lastGraph;
  }

  private vertexOf(cell: number, { words, fixed, length }: PackedState): number {
    for (let index = fixed; index < length; index++)
      if (words[index] === cell) return this.model.nodeCells.length + index - fixed;
    return this.model.entryAt(cell).node;
  }

  private cellOf(vertex: number, { words, fixed }: PackedState): number {
    const { nodeCells } = this.model;
    return vertex < nodeCells.length ? nodeCells[vertex] : words[fixed + vertex - nodeCells.length];
  }

  private jump(start: number, state: PackedState): boolean {
    const { model, heap, reach, hasStood, endingAt } = this;
    const vertices = model.nodeCells.length + state.length - state.fixed;
    for (let vertex = 0; vertex < vertices; vertex++) {
      reach[vertex] = Infinity;
      hasStood[vertex] = false;
      endingAt[vertex] = this.before[vertex] = 0;
    }
    heap.size = 0;
    const isDone = model.game.isDone(state);
    if (!this.leave(this.vertexOf(start, state), -1, 0, this.errands.ending.read(state), state)) return false;
    while (heap.size > 0) {
      const cost = heap.least;
      const vertex = heap.pop();
      if (cost > reach[vertex]) continue;
      const cell = this.cellOf(vertex, state);
      const entry = model.entryAt(cell);
      const outcome = model.game.foresee(state, cell, entry);
      if (outcome === REFUSED) continue;
      const landing = entry.jump < 0 ? entry : model.entryAt(entry.jump);
      if (outcome === EFFECT || (isDone && landing.isExit)) this.add(cell, cost, endingAt[vertex]);
      else if (!this.leave(entry.jump < 0 ? vertex : landing.node, vertex, cost, endingAt[vertex], state)) return false;
    }
    return true;
  }

  /** Takes the walks from the vertex `standing`, which was reached by entering `entered`. False if they are not measured. */
  private leave(standing: number, entered: number, cost: number, ending: number, state: PackedState): boolean {
    if (this.hasStood[standing]) return true;
    this.hasStood[standing] = true;
    const { reach, errands } = this;
    const walks = this.walksFrom(standing, state);
    if (walks === undefined) return false;
    const { nodes, costs, border } = walks;
    const { words, fixed, length } = state;
    const isRoot = errands.isRoot(standing);
    for (let edge = 0; edge < nodes.length; edge++) {
      const total = cost + costs[edge];
      if (total >= reach[nodes[edge]]) continue;
      this.arrive(nodes[edge], entered, total, isRoot ? errands.pass(standing, nodes[edge], ending, state) : ending);
    }
    for (let index = fixed; index < length && border !== undefined; index++) {
      const vertex = this.model.nodeCells.length + index - fixed;
      const total = cost + (border.get(words[index]) ?? Infinity);
      if (total < reach[vertex])
        this.arrive(vertex, entered, total, isRoot ? errands.pass(standing, -1, ending, state) : ending);
    }
    this.meter.effort += 8 + nodes.length;
    return true;
  }

  private arrive(vertex: number, from: number, cost: number, ending: number): void {
    if (ending === FORBIDDEN) return;
    this.reach[vertex] = cost;
    this.before[vertex] = from;
    this.endingAt[vertex] = ending;
    this.heap.push(cost, vertex);
  }

  private walksFrom(vertex: number, state: PackedState): Walks | undefined {
    const graph = this.graph as WalkGraph;
    const cell = this.cellOf(vertex, state);
    const isNode = vertex < this.model.nodeCells.length;
    // A lone hole needs no walks to other holes.
    const wantsBorder = isNode || state.length - state.fixed > 1;
    const walks = isNode ? graph.fromNodes[vertex] : graph.fromHoles.get(cell * 2 + +wantsBorder);
    if (walks === undefined) this.missing = { cell, wantsBorder };
    return walks;
  }
}
