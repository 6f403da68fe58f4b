/**
 * A* from cell to cell, in working space that is never cleared: a mark says which search wrote a cell.
 *
 * Preconditions: terrain that does not change. Exact because both estimates, the straight line and the landmarks, are
 * lower bounds. Where every move costs 1 and there is one goal, a move raises the estimated total by 0, 1 or 2, so three
 * stacks replace the heap.
 */

import { DX, DY } from "../../../level/directions.js";
import { allocate, grown } from "../../graph/arrays.js";
import { Heap } from "../../graph/heap.js";
import type { FoundCells, Meter } from "../../scheduler/meter.js";
import { threshold } from "../../scheduler/threshold.js";
import { lowestBit, type MoveGrid } from "../../task/moves.js";
import { CLEARLY_LESS } from "../../task/prices.js";
import type { Landmarks } from "./landmarks.js";
import { costWeight, EXHAUSTED, type Leg, REACHED, SEARCHING } from "./leg.js";

/** Past this many goals the estimate is the distance to the box around them. */
const MOST_BOXES = threshold("goals that are estimated one by one", 8, [1]);

const NO_COSTS = new Float64Array(0);

export class CellSearch implements Leg {
  expansions = 0;
  lowerBound = 0;
  /** For each cell, eight times the number of the last search to reach it, plus the direction of the move into it. */
  private readonly marks: Int32Array;
  private run = 0;
  private costs = NO_COSTS;
  private readonly heap: Heap;
  /** By the estimated total modulo 3: pairs of a cell times 8 plus a direction, and its estimate. */
  private readonly stacks: Int32Array[];
  private readonly heights = [0, 0, 0];
  /** Cells no worse than the one just expanded, which skip the heap. */
  private readonly ties: number[] = [];
  private total = 0;
  private usesStacks = false;

  private start = 0;
  private end = 0;
  private goals: ReadonlySet<number> | undefined;
  /** Left, top, right and bottom of each. */
  private boxes: number[] = [];
  private avoid: ReadonlyMap<number, number> | undefined;
  private landmarks: Landmarks | undefined;
  private readonly goalRow = new Float64Array(16);

  constructor(
    private readonly grid: MoveGrid,
    private meter: Meter,
  ) {
    this.marks = allocate(Int32Array, grid.board.size, meter);
    this.heap = new Heap(meter);
    this.stacks = this.heights.map(() => allocate(Int32Array, 256, meter));
  }

  /** It enters none of the `pads`, unless that is its goal. `meter` pays for any growth. */
  begin(
    start: number,
    goals: readonly number[],
    avoid: CellSearch["avoid"],
    pads: readonly number[] | undefined,
    landmarks: Landmarks | undefined,
    meter: Meter,
  ): void {
    const { board, prices } = this.grid;
    if (this.run > 2 ** 30) {
      this.marks.fill(0);
      this.run = 0;
    }
    this.run += 8;
    this.meter = this.heap.meter = meter;
    this.start = start;
    this.end = goals[0];
    this.avoid = undefined;
    if (avoid !== undefined) for (const extra of avoid.values()) if (extra < Infinity) this.avoid = avoid;
    this.expansions = this.lowerBound = 0;
    this.goals = goals.length > 1 ? new Set(goals) : undefined;
    this.boxes = boxesAround(goals, board.width);
    this.landmarks = goals.length === 1 ? landmarks : undefined;
    this.landmarks?.copyRow(goals[0], this.goalRow);
    const hasSmallSteps = this.landmarks === undefined || this.landmarks.movesCostOne;
    this.usesStacks =
      prices.isUniform && prices.most === 1 && goals.length === 1 && this.avoid === undefined && hasSmallSteps;
    if (!this.usesStacks && this.costs === NO_COSTS) this.costs = allocate(Float64Array, board.size, meter);
    avoid?.forEach((extra, cell) => {
      if (extra === Infinity) this.shut(cell);
    });
    for (const pad of pads ?? []) if (pad !== goals[0]) this.shut(pad);
    if (this.usesStacks) {
      this.heights.fill(0);
      this.total = this.estimate(start, start % board.width, Math.floor(start / board.width));
      this.push(this.total % 3, start * 8, this.total);
      return;
    }
    this.marks[start] = this.run;
    this.costs[start] = this.heap.size = this.ties.length = 0;
    this.heap.push(0, start);
  }

  /** A cell that was reached for nothing is never entered. */
  private shut(cell: number): void {
    if (cell === this.start) return;
    this.marks[cell] = this.run;
    if (!this.usesStacks) this.costs[cell] = 0;
  }

  advance(count: number): number {
    if (!this.usesStacks) return this.advanceByHeap(count);
    const isBare = this.landmarks === undefined && this.grid.board.settings.moves === 4;
    return isBare ? this.advanceByDetours(count) : this.advanceByStacks(count);
  }

  route(): FoundCells {
    const { marks, start, grid } = this;
    const cells = [this.end];
    for (let cell = this.end; cell !== start; cells.push(cell)) cell -= grid.offsets[marks[cell] & 7];
    return { cost: this.usesStacks ? cells.length - 1 : this.costs[this.end], cells: cells.reverse() };
  }

  private estimate(cell: number, x: number, y: number): number {
    const { boxes, landmarks } = this;
    let least = this.grid.crowFlies(Math.abs(x - boxes[0]), Math.abs(y - boxes[1]));
    for (let at = 0; at < boxes.length && this.goals !== undefined; at += 4) {
      const across = Math.max(boxes[at] - x, x - boxes[at + 2], 0);
      least = Math.min(least, this.grid.crowFlies(across, Math.max(boxes[at + 1] - y, y - boxes[at + 3], 0)));
    }
    const bound = landmarks === undefined ? 0 : landmarks.bound(cell, this.goalRow);
    // biome-ignore lint/complexity/useMathMinMax: Math.max has to care for NaN and -0, which is slow here
    return bound > least ? bound : least;
  }

  private push(stack: number, entry: number, estimate: number): void {
    const height = this.heights[stack];
    if (height === this.stacks[stack].length) this.stacks[stack] = grown(this.stacks[stack], 0, this.meter);
    this.stacks[stack][height] = entry;
    this.stacks[stack][height + 1] = estimate;
    this.heights[stack] = height + 2;
  }

  private advanceByStacks(count: number): number {
    const { marks, run, heights, stacks, grid, end, landmarks, goalRow } = this;
    const { width, settings } = grid.board;
    const goalX = this.boxes[0];
    const goalY = this.boxes[1];
    const pause = this.expansions + count;
    let stack = this.total % 3;
    while (this.expansions < pause) {
      if (heights[stack] === 0) {
        if (heights[0] + heights[1] + heights[2] === 0) return EXHAUSTED;
        this.lowerBound = ++this.total;
        stack = this.total % 3;
        continue;
      }
      heights[stack] -= 2;
      const entry = stacks[stack][heights[stack]];
      const cell = entry >> 3;
      if (marks[cell] >= run) continue;
      marks[cell] = run + (entry & 7);
      if (cell === end) return REACHED;
      this.expansions++;
      const base = stack + 1 - stacks[stack][heights[stack] + 1];
      const y = (cell / width) | 0;
      const x = cell - y * width;
      for (let ways = grid.waysFrom(cell); ways !== 0; ways &= ways - 1) {
        const direction = lowestBit(ways);
        const next = cell + grid.offsets[direction];
        if (marks[next] >= run) continue;
        const across = Math.abs(x + DX[direction] - goalX);
        const along = Math.abs(y + DY[direction] - goalY);
        let estimate = settings.moves === 4 ? across + along : Math.max(across, along);
        if (landmarks !== undefined) estimate = Math.max(estimate, landmarks.bound(next, goalRow) | 0);
        this.push((base + estimate) % 3, next * 8 + direction, estimate);
      }
    }
    return SEARCHING;
  }

  /**
   * With 4 moves and no landmarks, a move toward the goal keeps the total and any other adds 2. Of two moves toward it,
   * the one along the longer side goes first, which keeps both open for longest.
   */
  private advanceByDetours(count: number): number {
    const { marks, run, heights, stacks, grid, end } = this;
    const { offsets, out } = grid;
    const { width } = grid.board;
    const goalX = this.boxes[0];
    const goalY = this.boxes[1];
    if (heights[this.total % 3] === 0) {
      this.total += 2;
      if (heights[this.total % 3] === 0) return EXHAUSTED;
      this.lowerBound = this.total;
    }
    const level = this.total % 3;
    const next = (level + 2) % 3;
    this.makeRoom(level, count * 4);
    this.makeRoom(next, count * 8);
    const now = stacks[level];
    const later = stacks[next];
    let top = heights[level];
    let waiting = heights[next];
    let left = count;
    while (left > 0 && top > 0) {
      top -= 2;
      const entry = now[top];
      const cell = entry >> 3;
      if (marks[cell] >= run) continue;
      marks[cell] = run + (entry & 7);
      if (cell === end) break;
      left--;
      const y = (cell / width) | 0;
      const dx = goalX - cell + y * width;
      const dy = goalY - y;
      const ways = out[cell] || grid.waysFrom(cell);
      const toward = (dy >>> 31) | ((-dy >>> 31) << 1) | ((dx >>> 31) << 2) | ((-dx >>> 31) << 3);
      const first = Math.abs(dx) > Math.abs(dy) ? 0 : 2;
      for (let turn = 0; turn < 4; turn++) {
        const direction = first ^ turn;
        const other = cell + offsets[direction];
        if (((ways >> direction) & 1) === 0 || marks[other] >= run) continue;
        if ((toward >> direction) & 1) {
          now[top] = other * 8 + direction;
          top += 2;
        } else {
          later[waiting] = other * 8 + direction;
          waiting += 2;
        }
      }
    }
    heights[level] = top;
    heights[next] = waiting;
    this.expansions += count - left;
    return marks[end] >= run ? REACHED : SEARCHING;
  }

  private makeRoom(stack: number, words: number): void {
    const length = this.heights[stack] + words;
    if (length > this.stacks[stack].length) this.stacks[stack] = grown(this.stacks[stack], length, this.meter);
  }

  private advanceByHeap(count: number): number {
    const { marks, run, costs, heap, grid, avoid, goals, ties } = this;
    const { offsets, prices } = grid;
    const { width, cells } = grid.board;
    const weight = costWeight(prices, avoid);
    // Sums of whole costs are exact, and past a huge one a true saving is as small as rounding.
    const clearlyLess = prices.isWhole && weight === 1 ? 1 : CLEARLY_LESS;
    for (const pause = this.expansions + count; this.expansions < pause; ) {
      if (ties.length === 0) {
        if (heap.size === 0) return EXHAUSTED;
        this.lowerBound = heap.least;
      }
      const cell = ties.length > 0 ? (ties.pop() as number) : heap.pop();
      const cost = costs[cell];
      // An expanded cell keeps its cost negated, until a cheaper arrival opens it again.
      if (cost < 0) continue;
      if (goals === undefined ? cell === this.end : goals.has(cell)) {
        this.end = cell;
        return REACHED;
      }
      costs[cell] = -cost;
      this.expansions++;
      const y = (cell / width) | 0;
      const x = cell - y * width;
      for (let ways = grid.waysFrom(cell); ways !== 0; ways &= ways - 1) {
        const direction = lowestBit(ways);
        const next = cell + offsets[direction];
        const price =
          avoid === undefined ? prices.costs[cells[next]] : prices.costs[cells[next]] + (avoid.get(next) ?? 0);
        const total = cost + price * prices.factors[direction];

        if (marks[next] >= run ? total >= Math.abs(costs[next]) * clearlyLess : total === Infinity) continue;
        marks[next] = run + direction;
        costs[next] = total;
        const key = total * weight + this.estimate(next, x + DX[direction], y + DY[direction]);
        if (key <= this.lowerBound) ties.push(next);
        else heap.push(key, next);
      }
    }
    return SEARCHING;
  }
}

function boxesAround(cells: readonly number[], width: number): number[] {
  const boxes: number[] = [];
  for (const cell of cells) {
    const y = (cell / width) | 0;
    const x = cell - y * width;
    if (cells.length <= MOST_BOXES.value || boxes.length === 0) boxes.push(x, y, x, y);
    else boxes.splice(0, 4, Math.min(boxes[0], x), Math.min(boxes[1], y), Math.max(boxes[2], x), Math.max(boxes[3], y));
  }
  return boxes;
}
