/**
 * The cost of turning, where nothing slides or kills: A* over cells and the axis along which they were entered.
 *
 * Preconditions: whole costs above 0. Exact because the estimate is consistent, and a state is skipped only if another
 * on its cell could turn for no more. Which way it faces along the axis makes no difference, since of two walkers who
 * meet head on, the later could only go where the earlier has been.
 */

import { DX, DY } from "../../../level/directions.js";
import { allocate } from "../../graph/arrays.js";
import { Queue } from "../../graph/queue.js";
import { type Found, type Meter, STEPS_PER_CALL, type Work } from "../../scheduler/meter.js";
import { threshold } from "../../scheduler/threshold.js";
import { lowestBit, type MoveGrid } from "../../task/moves.js";
import { AT_START, type Course, EXHAUSTED, SEARCHING } from "./course.js";

/** A state is `cell * 2 + axis`. Its word is its cost, its direction, the one before or `AT_START`, and whether it was expanded. */
const CLOSED = 1;
const BEFORE_SHIFT = 1;
const SENSE_SHIFT = 4;
const COST_SHIFT = 5;
/** A step may cost up to this, and the search gives up before its totals come within that of overflowing. */
export const MOST_STEP = 2 ** 23;
const MOST_TOTAL = threshold("cost at which the search over turns gives up", 2 ** 25, [0, 6]);

export class TurningSearch {
  /** 0 until a state is reached. */
  private readonly words: Int32Array;
  private readonly queue: Queue;
  /** By palette id, and as in `Course`. */
  private readonly costs: Int32Array;
  private readonly extras: Int32Array;
  /** The estimate for each step, and each turn, that is still needed. */
  private readonly stride: number;
  private readonly swerve: number;

  constructor(
    private readonly course: Course,
    private readonly grid: MoveGrid,
    private readonly meter: Meter,
  ) {
    this.words = allocate(Int32Array, grid.board.size * 2, meter);
    this.queue = new Queue(meter, 2 * (course.turnCost + course.moveCost + grid.prices.most));
    this.costs = Int32Array.from(grid.prices.costs);
    this.extras = Int32Array.from(course.extras);
    this.stride = course.exit < 0 ? 0 : (grid.prices.least + course.moveCost) | 0;
    this.swerve = course.exit < 0 ? 0 : course.turnCost | 0;
  }

  *run(): Work<Found | undefined | "too dear"> {
    const { meter, words, grid, queue } = this;
    this.expand(this.course.task.start, AT_START, 0);
    let last = SEARCHING;
    while (last === SEARCHING) {
      meter.prove(queue.key);
      if (meter.isDue() || meter.allowance(1) === 0) yield;
      last = this.advance(meter.allowance(STEPS_PER_CALL));
      if (queue.key > MOST_TOTAL.value) return "too dear";
    }
    if (last === EXHAUSTED) return undefined;
    const actions: number[] = [];
    for (let state = last, before = 0; before !== AT_START; ) {
      const direction = directionOf(state, words[state]);
      before = (words[state] >> BEFORE_SHIFT) & 7;
      actions.push(direction);
      state = ((state >> 1) - grid.offsets[direction]) * 2 + (before >> 1);
    }
    return { cost: words[last] >> COST_SHIFT, actions: actions.reverse() };
  }

  private advance(count: number): number {
    const { queue, words, course, meter } = this;
    const mostTotal = MOST_TOTAL.value;
    let done = 0;
    while (done < count && queue.key <= mostTotal) {
      if (queue.size === 0) return EXHAUSTED;
      const state = queue.pop();
      const word = words[state];
      if (word & CLOSED) continue;
      words[state] = word | CLOSED;
      if (course.isExit(state >> 1)) return state;
      this.expand(state >> 1, directionOf(state, word), word >> COST_SHIFT);
      done++;
    }
    meter.states += done;
    meter.effort += done * 6;
    return SEARCHING;
  }

  private expand(cell: number, facing: number, cost: number): void {
    const { words, costs, extras, grid, course, swerve } = this;
    const { cells, width } = grid.board;
    const turn = course.turnCost;
    const y = (cell / width) | 0;
    const x = cell - y * width;
    for (let ways = grid.waysFrom(cell) & ~(1 << (facing ^ 1)); ways !== 0; ways &= ways - 1) {
      const direction = lowestBit(ways);
      const next = cell + grid.offsets[direction];
      const state = next * 2 + (direction >> 1);
      const total = cost + costs[cells[next]] + extras[facing * 4 + direction];
      if (isWithin(words[state], total) || isWithin(words[state ^ 1], total - turn)) continue;
      words[state] = (total << COST_SHIFT) | ((direction & 1) << SENSE_SHIFT) | (facing << BEFORE_SHIFT);
      const right = course.exitX - x - DX[direction];
      const down = course.exitY - y - DY[direction];
      const turns = +((direction < 2 ? right : down) !== 0);
      this.queue.push(total + (Math.abs(right) + Math.abs(down)) * this.stride + turns * swerve, state);
    }
  }
}

function directionOf(state: number, word: number): number {
  return (state & 1) * 2 + ((word >> SENSE_SHIFT) & 1);
}

function isWithin(word: number, cost: number): boolean {
  return word !== 0 && word >> COST_SHIFT <= cost;
}
