/**
 * A* over `Game.step`, for any rules.
 *
 * Preconditions: none. Exact because the estimate is a lower bound, and a state that is reached more cheaply is
 * expanded again. A step between two cells that have no hooks, into one that does nothing, is read from the grid.
 */

import { ILLEGAL } from "../../../game/game.js";
import type { PackedState } from "../../../game/state.js";
import type { Estimate } from "../../bounds/estimate.js";
import { allocate } from "../../graph/arrays.js";
import { Queue } from "../../graph/queue.js";
import { type Found, type Meter, STEPS_PER_CALL, type Work } from "../../scheduler/meter.js";
import { type Model, NO_HOOKS, PLAIN } from "../../task/model.js";
import { lowestBit } from "../../task/moves.js";
import { LabelTable } from "./label-table.js";
import { StateTable, type Table } from "./state-table.js";

/** Hears of each state in turn, with its cost. True ends the search there. */
type IsGoal = (state: PackedState, cost: number) => boolean;

const SEARCHING = -1;
const EXHAUSTED = -2;

/** The bits of a cell's plan: its steps that need no `Game.step`, whether it has hooks, and that it is made. */
const HOOKED = 1 << 8;
const PLANNED = 1 << 9;

export class GeneralSearch {
  private readonly table: Table;
  private queue: Queue;
  private readonly plans: Uint16Array;
  /** Whether the rules only add actions. */
  private readonly hasPlainSteps: boolean;
  private lastCost = 0;
  private readonly now: PackedState;
  private readonly next: PackedState;

  constructor(
    private readonly model: Model,
    private estimate: Estimate | undefined,
    private readonly isGoal: IsGoal,
    private readonly meter: Meter,
  ) {
    const { size } = model.grid.board;
    this.plans = allocate(Uint16Array, size, meter);
    this.hasPlainSteps = model.game.hasPlainSteps;
    this.queue = new Queue(meter);
    const { layout, counters } = model.parts.setup;
    const graded = counters.find(({ better, most, isWide }) => better !== undefined && most > 0 && !isWide);
    this.table = graded ? new LabelTable(layout, graded, size, meter) : new StateTable(layout, size, meter);
    this.now = model.first();
    this.next = model.first();
    this.queue.push(0, this.table.reach(this.table.situationOf(this.now), this.now.cell, 0, -1, 0));
  }

  *run(): Work<Found | undefined> {
    const { meter, table } = this;
    for (;;) {
      const last = this.advance(meter.allowance(STEPS_PER_CALL));
      if (last === EXHAUSTED) return undefined;
      if (last !== SEARCHING) return { cost: this.lastCost, actions: table.actionsTo(last) };
      meter.prove(this.queue.key);
      if (meter.isDue() || meter.allowance(1) === 0) yield;
    }
  }

  /** Goes on under a better estimate. */
  *sharpen(estimate: Estimate): Work<void> {
    const { table, now, queue, meter } = this;
    this.estimate = estimate;
    this.queue = new Queue(meter);
    while (queue.size > 0) {
      const id = queue.pop();
      const cost = table.costOf(id);
      table.load(id, now);
      const key = cost < 0 ? Infinity : cost + estimate(now.cell, now, now);
      if (key < Infinity) this.queue.push(key, id);
      meter.effort += 12;
      if (meter.isDue()) yield;
    }
  }

  private advance(count: number): number {
    const { table, queue, now, meter } = this;
    let left = count;
    let last = SEARCHING;
    while (left > 0 && last === SEARCHING) {
      if (queue.size === 0) return EXHAUSTED;
      const id = queue.pop();
      const cost = table.close(id);
      if (cost < 0) continue;
      const situation = table.load(id, now);
      if (this.isGoal(now, cost)) {
        this.lastCost = cost;
        last = id;
      } else {
        left--;
        this.expand(id, situation, cost);
      }
    }
    meter.states += count - left;
    meter.effort += (count - left) * (12 + now.length);
    return last;
  }

  private plan(cell: number): number {
    const { model } = this;
    const { out, offsets } = model.grid;
    let plan = PLANNED;
    if (model.hooksAt(cell) !== NO_HOOKS) plan |= HOOKED;
    if (this.hasPlainSteps || plan === PLANNED) {
      for (let ways = out[cell]; ways !== 0; ways &= ways - 1) {
        const next = cell + offsets[lowestBit(ways)];
        if (model.entryIds[next] === PLAIN && (this.hasPlainSteps || model.hooksAt(next) === NO_HOOKS))
          plan |= ways & -ways;
      }
    }
    this.plans[cell] = plan;
    return plan;
  }

  private expand(id: number, situation: number, cost: number): void {
    const { table } = this;
    const { grid } = this.model;
    const { cell } = this.now;
    const plan = this.plans[cell] || this.plan(cell);
    for (let ways = plan & 255; ways !== 0; ways &= ways - 1) {
      const direction = lowestBit(ways);
      const neighbour = cell + grid.offsets[direction];
      const total = cost + grid.costOf(neighbour, direction);
      const reached = table.reach(situation, neighbour, total, id, direction);
      if (reached >= 0) this.open(reached, neighbour, this.now, total);
    }
    const steps = grid.out[cell] & ~plan;
    if (steps !== 0 || plan & HOOKED) this.expandByRules(id, situation, cost, steps, (plan & HOOKED) !== 0);
  }

  private expandByRules(id: number, situation: number, cost: number, steps: number, isHooked: boolean): void {
    const { now, next, table } = this;
    const { game } = this.model;
    const { moves } = game.board.settings;
    const count = isHooked ? game.actions.length : moves;
    next.copyFrom(now);
    for (let action = 0; action < count; action++) {
      if (action < moves && ((steps >> action) & 1) === 0) continue;
      next.cell = now.cell;
      const price = game.step(next, action);
      if (price !== ILLEGAL) {
        const after = next.changes === 0 ? situation : table.situationOf(next);
        const reached = table.reach(after, next.cell, cost + price, id, action);
        if (reached >= 0) this.open(reached, next.cell, next, cost + price);
      }
      if (next.changes !== 0) next.copyFrom(now);
    }
  }

  private open(id: number, cell: number, state: PackedState, cost: number): void {
    const key = this.estimate === undefined ? cost : cost + this.estimate(cell, state, this.now);
    if (key < Infinity) this.queue.push(key, id);
  }
}
