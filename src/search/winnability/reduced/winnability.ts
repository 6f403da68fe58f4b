/** Decides which states can still be won, by a depth-first search over closures, and remembers what it has learnt. */

import type { PackedState } from "../../../game/state.js";
import { IntList } from "../../graph/int-list.js";
import type { Meter, Work } from "../../scheduler/meter.js";
import { giveUpAfter } from "../../scheduler/turns.js";
import type { LockMap } from "./lock-map.js";
import type { Oracle } from "./oracle.js";
import { Planner } from "./planner.js";
import type { StateGraph } from "./state-graph.js";

/** A fate of 0 is unknown. One from `ALIVE` up is `ALIVE` plus the index of a choice that leads toward the win. */
const DEAD = 1;
const ALIVE = 2;

export class Winnability {
  private readonly fates: IntList;
  /** By state: the last search that met it. */
  private readonly visits: IntList;
  private search = 0;
  readonly planner: Planner | undefined;
  /** Pairs of a state and the number of its choices that were tried. */
  private readonly stack: IntList;
  private readonly met: IntList;
  private readonly scratch: PackedState;

  constructor(
    readonly graph: StateGraph,
    private readonly meter: Meter,
    /** Answers in place of the search. */
    readonly oracle?: Oracle,
    /** Set if the level is nothing but locks. */
    readonly locks?: LockMap,
  ) {
    this.fates = new IntList(meter);
    this.visits = new IntList(meter);
    this.stack = new IntList(meter);
    this.met = new IntList(meter);
    this.scratch = graph.regions.model.first();
    this.planner = graph.guide.outlook && new Planner(this, graph.guide.outlook, meter);
  }

  /** The closure of a state, which stays as it is. */
  idOf(state: PackedState): Work<number> {
    return this.graph.idOf(this.scratch.copyFrom(state));
  }

  /** Undefined if it has not been decided yet. */
  fateOf(id: number): boolean | undefined {
    if (this.graph.isWinning(id)) return true;
    const fate = this.fates.get(id);
    return fate === 0 ? undefined : fate >= ALIVE;
  }

  /** The index of each choice on a way from the first state to a win, once the search has found one. */
  *winningLine(): Work<number[]> {
    const { graph } = this;
    const line: number[] = [];
    for (let id = yield* graph.first(); !graph.isWinning(id); id = yield* graph.follow(id, line[line.length - 1]))
      line.push(this.fates.get(id) - ALIVE);
    return line;
  }

  *canWinAtFirst(): Work<boolean> {
    return (yield* this.canWin(yield* this.graph.first())) === true;
  }

  /** Undefined once the meter's effort passes `giveUpAt`. If the search meets no win, all that it met is lost too. */
  *canWin(id: number, giveUpAt = Infinity): Work<boolean | undefined> {
    const { graph, fates, stack, met, meter } = this;
    if (this.fateOf(id) === undefined && this.graph.countChoices(id) === 0) return false;
    if (this.fateOf(id) === undefined && this.oracle !== undefined) {
      const wins = yield* giveUpAfter(giveUpAt, this.oracle(this.graph.load(id, this.scratch)), meter);
      if (wins === undefined) return undefined;
      fates.set(id, wins ? ALIVE : DEAD);
    }
    if (this.fateOf(id) !== undefined) return this.fateOf(id);
    if (this.planner !== undefined) return yield* this.planner.canWin(id, giveUpAt);
    this.search++;
    stack.length = 0;
    met.length = 0;
    yield* this.open(id);
    while (stack.length > 0) {
      const from = stack.values[stack.length - 2];
      const index = stack.values[stack.length - 1]++;
      meter.effort += 8;
      if (index === graph.countChoices(from)) this.leave(from);
      else {
        const next = graph.peek(from, index) ?? (yield* graph.follow(from, index));
        const fate = this.fateOf(next);
        if (fate === true) return this.noteStackAlive();
        if (fate === undefined && this.visits.get(next) !== this.search) yield* this.open(next);
      }
      if (meter.effort > giveUpAt) return undefined;
      if (meter.isDue() || meter.allowance(1) === 0) yield;
    }
    for (let index = 0; index < met.length; index++) fates.set(met.values[index], DEAD);
    return false;
  }

  /** `advice` is the index of a choice that leads to a state that is known to be alive. */
  noteAlive(id: number, advice: number): void {
    this.fates.set(id, ALIVE + advice);
  }

  noteDead(id: number): void {
    this.fates.set(id, DEAD);
  }

  private open(id: number): Work<void> {
    this.visits.set(id, this.search);
    this.met.push(id);
    this.stack.push(id);
    this.stack.push(0);
    return this.graph.rank(id);
  }

  /** All its choices have been tried. */
  private leave(id: number): void {
    const { graph, fates } = this;
    this.stack.length -= 2;
    for (let index = 0; index < graph.countChoices(id); index++)
      if (fates.get(graph.peek(id, index) as number) !== DEAD) return;
    fates.set(id, DEAD);
  }

  private noteStackAlive(): true {
    const { values, length } = this.stack;
    for (let at = 0; at < length; at += 2) this.noteAlive(values[at], values[at + 1] - 1);
    return true;
  }
}
