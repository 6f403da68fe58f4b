/**
 * A* over the cells where moves end, and the way faced there if turning costs.
 *
 * Precondition: every step costs something. Exact because a slide pays for each cell, so the straight line is a bound.
 */
import { allocate } from "../../graph/arrays.js";
import { Queue } from "../../graph/queue.js";
import { type Meter, STEPS_PER_CALL, stretch } from "../../scheduler/meter.js";
import type { Searching } from "../kernel.js";
import { AT_START, type Course, EXHAUSTED, SEARCHING } from "./course.js";
import type { Terrain } from "./terrain.js";

/** The parent of a state that the first move reached. */
const START = -1;
/** The bit of an action that marks its state as expanded. */
const CLOSED = 4;

export class SlidingSearch {
  /** A state is `cell << shift`, plus the way faced if that matters. */
  private readonly shift: number;
  /** By state. A cost is 0 until the state is reached. */
  private readonly costs: Float64Array;
  private readonly parents: Int32Array;
  private readonly actions: Uint8Array;
  private readonly queue: Queue;

  constructor(
    private readonly course: Course,
    private readonly terrain: Terrain,
    private readonly meter: Meter,
  ) {
    this.shift = course.turnCost > 0 ? 2 : 0;
    const states = course.task.board.size << this.shift;
    this.costs = allocate(Float64Array, states, meter);
    this.parents = allocate(Int32Array, states, meter);
    this.actions = allocate(Uint8Array, states, meter);
    this.queue = new Queue(meter);
  }

  *run(): Searching {
    const { meter, parents, actions } = this;
    this.expand(this.course.task.start, AT_START, START, 0);
    let last = SEARCHING;
    while (last === SEARCHING) {
      meter.prove(this.queue.key);
      if (meter.isDue() || meter.allowance(1) === 0) yield;
      last = this.advance(meter.allowance(STEPS_PER_CALL));
    }
    if (last === EXHAUSTED) return undefined;
    const played: number[] = [];
    for (let state = last; state !== START; state = parents[state]) played.push(actions[state] & ~CLOSED);
    return { cost: this.costs[last], actions: played.reverse() };
  }

  private advance(count: number): number {
    const { queue, actions, costs, shift, course, terrain, meter } = this;
    let done = 0;
    const mostSteps = stretch(STEPS_PER_CALL * 64);
    terrain.steps = 0;
    while (done < count && terrain.steps < mostSteps) {
      if (queue.size === 0) return EXHAUSTED;
      const state = queue.pop();
      if (actions[state] & CLOSED) continue;
      actions[state] |= CLOSED;
      const cell = state >> shift;
      if (course.isExit(cell)) return state;
      this.expand(cell, state - (cell << shift), state, costs[state]);
      done++;
    }
    meter.states += done;
    meter.effort += done * 6 + terrain.steps;
    return SEARCHING;
  }

  private expand(cell: number, facing: number, parent: number, cost: number): void {
    const { terrain, shift, costs } = this;
    const { extras, exit, exitX, exitY, task } = this.course;
    const { width } = task.board;
    const y = (cell / width) | 0;
    const x = cell - y * width;
    for (let action = 0; action < 4; action++) {
      if (!terrain.move(x, y, action)) continue;
      const total = cost + terrain.cost + extras[facing * 4 + action];
      const state = ((terrain.y * width + terrain.x) << shift) + (shift === 0 ? 0 : terrain.heading);
      if (costs[state] !== 0 && costs[state] <= total) continue;
      costs[state] = total;
      this.parents[state] = parent;
      this.actions[state] = action;
      const distance = exit < 0 ? 0 : Math.abs(exitX - terrain.x) + Math.abs(exitY - terrain.y);
      this.queue.push(total + distance * terrain.leastCost, state);
    }
  }
}
