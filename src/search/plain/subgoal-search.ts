/**
 * A* on the graph of subgoals, guided by landmarks.
 *
 * Exact because, unless one plain walk joins them, some best route begins with a plain walk from the start to a subgoal
 * and ends with the reverse of one from the goal; `subgoals.ts` says why.
 */
import { directionOf } from "../../level/directions.js";
import type { Found, Meter, Work } from "../meter.js";
import { allocate } from "../tables/arrays.js";
import { Heap } from "../tables/heap.js";
import { Landmarks } from "./landmarks.js";
import { EXHAUSTED, type Leg, REACHED, SEARCHING } from "./leg.js";
import type { Subgoals } from "./subgoals.js";

const LANDMARKS = 12;
/** The numbers kept for each subgoal, together for the sake of the cache. */
const [RUN, COST, ESTIMATE, PARENT, NODE] = [0, 1, 2, 3, 4];

export class SubgoalSearch implements Leg {
  expansions = 0;
  lowerBound = 0;
  private readonly landmarks: Landmarks;
  private readonly nodes: Float64Array;
  /** By subgoal: the cost of its walk to the goal, or 0 if it has none. */
  private readonly finishes: Float64Array;
  private readonly heap: Heap;
  private readonly goalRow = new Float64Array(LANDMARKS);
  private readonly fromStart: number[] = [];
  private readonly fromGoal: number[] = [];
  private run = 0;
  private start = 0;
  private goal = 0;
  private goalX = 0;
  private goalY = 0;
  private bestCost = 0;
  /** The last subgoal of the best route, or -1 if it is one plain walk. */
  private last = -1;

  constructor(
    private readonly graph: Subgoals,
    meter: Meter,
  ) {
    this.landmarks = new Landmarks(graph.count, LANDMARKS, true, false, meter);
    this.nodes = allocate(Float64Array, graph.count * NODE, meter);
    this.finishes = allocate(Float64Array, graph.count, meter);
    this.heap = new Heap(meter);
  }

  *placeLandmarks(components: Int32Array, componentCount: number): Work<void> {
    const { graph, heap } = this;
    const { firstEdges, edges } = graph;
    const advance = (costs: Float64Array): void => {
      for (let steps = 0; steps < 512 && heap.size > 0; steps++) {
        const cost = heap.least;
        const subgoal = heap.pop();
        if (cost > costs[subgoal]) continue;
        for (let edge = firstEdges[subgoal]; edge < firstEdges[subgoal + 1]; edge += 2) {
          const total = cost + graph.costOf(edges[edge + 1]);
          if (total >= costs[edges[edge]] * (1 - 2 ** -48)) continue;
          costs[edges[edge]] = total;
          heap.push(total, edges[edge]);
        }
      }
    };
    yield* this.landmarks.fill(
      graph.cells.map((cell) => components[cell]),
      componentCount,
      function* (sources, costs) {
        for (const source of sources) {
          costs[source] = 0;
          heap.push(0, source);
        }
        for (let calls = 1; heap.size > 0; calls++) {
          advance(costs);
          if (calls % 16 === 0) yield;
        }
      },
    );
  }

  /** The two cells are joined. */
  begin(start: number, goal: number): void {
    const { graph, fromStart, fromGoal, finishes, goalRow } = this;
    const { width } = graph.grid.board;
    for (let edge = 0; edge < fromGoal.length; edge += 2) finishes[fromGoal[edge]] = 0;
    fromStart.length = fromGoal.length = this.heap.size = this.expansions = this.lowerBound = 0;
    this.run++;
    this.start = start;
    this.goal = goal;
    this.goalY = Math.floor(goal / width);
    this.goalX = goal - this.goalY * width;
    this.last = -1;
    this.bestCost = this.isPlainWalk(start, goal) ? this.crowFlies(start) : Infinity;
    if (this.bestCost < Infinity) return;
    this.connect(start, fromStart);
    this.connect(goal, fromGoal);
    goalRow.fill(Infinity);
    for (let edge = 0; edge < fromGoal.length; edge += 2) {
      const cost = graph.costOf(fromGoal[edge + 1]);
      finishes[fromGoal[edge]] = cost;
      for (let slot = 0; slot < LANDMARKS; slot++) {
        goalRow[slot] = Math.min(goalRow[slot], cost + this.landmarks.table[fromGoal[edge] * LANDMARKS + slot]);
      }
    }
    for (let edge = 0; edge < fromStart.length; edge += 2)
      this.arrive(fromStart[edge], graph.costOf(fromStart[edge + 1]), -1);
  }

  private connect(cell: number, edges: number[]): void {
    if (this.graph.numbers[cell] === 0) this.graph.scan(cell, edges);
    else edges.push(this.graph.numbers[cell] - 1, 0);
  }

  private crowFlies(cell: number): number {
    const { grid } = this.graph;
    const y = (cell / grid.board.width) | 0;
    return grid.crowFlies(Math.abs(cell - y * grid.board.width - this.goalX), Math.abs(y - this.goalY));
  }

  private arrive(subgoal: number, cost: number, parent: number): void {
    const { nodes } = this;
    const at = subgoal * NODE;
    if (nodes[at + RUN] !== this.run) {
      nodes[at + RUN] = this.run;
      nodes[at + ESTIMATE] = Math.max(
        this.crowFlies(this.graph.cells[subgoal]),
        this.landmarks.bound(subgoal, this.goalRow),
      );
    } else if (cost >= Math.abs(nodes[at + COST]) * (1 - 2 ** -48)) return;
    nodes[at + COST] = cost;
    nodes[at + PARENT] = parent;
    this.heap.push(cost * this.graph.grid.prices.costWeight + nodes[at + ESTIMATE], subgoal);
  }

  advance(count: number): number {
    const { heap, nodes, graph, finishes } = this;
    const { firstEdges, edges } = graph;
    const { costWeight } = graph.grid.prices;
    for (const pause = this.expansions + count; this.expansions < pause; ) {
      if (heap.size === 0 || heap.least >= this.bestCost * costWeight)
        return this.bestCost < Infinity ? REACHED : EXHAUSTED;
      this.lowerBound = heap.least;
      const subgoal = heap.pop();
      const cost = nodes[subgoal * NODE + COST];
      // An expanded subgoal keeps its cost negated, until a cheaper arrival opens it again.
      if (cost < 0) continue;
      nodes[subgoal * NODE + COST] = -cost;
      this.expansions++;
      if ((finishes[subgoal] > 0 || graph.cells[subgoal] === this.goal) && cost + finishes[subgoal] < this.bestCost) {
        this.bestCost = cost + finishes[subgoal];
        this.last = subgoal;
      }
      for (let edge = firstEdges[subgoal]; edge < firstEdges[subgoal + 1]; edge += 2) {
        this.arrive(edges[edge], cost + graph.costOf(edges[edge + 1]), subgoal);
      }
    }
    return SEARCHING;
  }

  route(): Found {
    const turns: number[] = [];
    for (let subgoal = this.last; subgoal >= 0; subgoal = this.nodes[subgoal * NODE + PARENT])
      turns.push(this.graph.cells[subgoal]);
    const cells = [this.start];
    for (let index = turns.length - 1; index >= 0; index--)
      this.walk(cells[cells.length - 1], turns[index], true, cells);
    this.walk(cells[cells.length - 1], this.goal, this.last < 0, cells);
    return { cost: this.bestCost, cells };
  }

  private isPlainWalk(from: number, to: number): boolean {
    return this.walk(from, to, true, undefined);
  }

  /** Appends the cells of a plain walk or of its reverse. False if a move on it is not legal. */
  private walk(from: number, to: number, isDiagonalFirst: boolean, cells: number[] | undefined): boolean {
    const { out, offsets, board } = this.graph.grid;
    const dy = ((to / board.width) | 0) - ((from / board.width) | 0);
    const dx = to - from - dy * board.width;
    const diagonals = Math.min(Math.abs(dx), Math.abs(dy));
    const straights = Math.max(Math.abs(dx), Math.abs(dy)) - diagonals;
    const diagonal = directionOf(Math.sign(dx), Math.sign(dy));
    const straight = Math.abs(dx) > Math.abs(dy) ? (dx < 0 ? 2 : 3) : dy < 0 ? 0 : 1;
    let cell = from;
    for (let part = 0; part < 2; part++) {
      const isDiagonal = isDiagonalFirst === (part === 0);
      const direction = isDiagonal ? diagonal : straight;
      for (let left = isDiagonal ? diagonals : straights; left > 0; left--) {
        if (((out[cell] >> direction) & 1) === 0) return false;
        cell += offsets[direction];
        cells?.push(cell);
      }
    }
    return true;
  }
}
