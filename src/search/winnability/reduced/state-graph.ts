/** The game as a graph whose states are closures and whose edges are choices. It grows as it is asked. */

import type { PackedState } from "../../../game/state.js";
import { IntList } from "../../graph/int-list.js";
import { WordTable } from "../../graph/word-table.js";
import type { Meter, Work } from "../../scheduler/meter.js";
import { threshold } from "../../scheduler/threshold.js";
import { Closure, type ClosureOptions } from "./closure.js";
import type { Guide } from "./guide.js";
import type { Regions } from "./regions.js";

/** In place of a state: the game is over. */
export const WON = -1;
const UNMADE = -2;

/** A state with more choices than this has them tried as they come, since each costs a closure to rank. */
const MOST_RANKED = threshold("most ranked choices", 64, [0, 2]);

/** The words that are kept for each state. */
const FIRST_CHOICE = 0;
const CHOICE_COUNT = 1;
const PROMISE = 2;
const FLAGS = 3;
const STATE_WORDS = 4;
const WINNING = 1;
const RANKED = 2;

export class StateGraph {
  readonly closure: Closure;
  private readonly states: WordTable;
  private readonly facts: IntList;
  /** Pairs of a choice and the state after it. */
  private readonly choices: IntList;
  private readonly scratch: PackedState;

  constructor(
    readonly regions: Regions,
    readonly guide: Guide,
    options: ClosureOptions,
    private readonly meter: Meter,
  ) {
    this.closure = new Closure(regions, guide.roles, options, meter);
    this.states = new WordTable(meter);
    this.facts = new IntList(meter);
    this.choices = new IntList(meter);
    this.scratch = regions.model.first();
  }

  first(): Work<number> {
    return this.idOf(this.regions.model.first());
  }

  /** The number of a state's closure, or `WON`. It spoils the state. */
  *idOf(state: PackedState): Work<number> {
    const { closure, states, facts, choices } = this;
    if (closure.winEndsPlay && this.regions.model.game.isWon(state)) return WON;
    yield* closure.find(state);
    this.meter.states++;
    let least = closure.nodes.values[0];
    for (let place = 1; place < closure.nodes.length; place++) least = Math.min(least, closure.nodes.values[place]);
    closure.moveTo(state, least);
    state.resize(state.length + 1);
    state.words[state.length - 1] = state.cell;
    const known = states.size;
    const id = states.idOf(state.words, 0, state.length--);
    if (id < known) return id;
    facts.push(choices.length);
    facts.push(closure.choices.length);
    facts.push(this.guide.promiseOf(state, closure));
    facts.push(closure.isWinning ? WINNING : 0);
    for (let index = 0; index < closure.choices.length; index++) {
      choices.push(closure.choices.values[index]);
      choices.push(UNMADE);
    }
    return id;
  }

  load(id: number, state: PackedState): PackedState {
    state.resize(this.states.lengthOf(id));
    this.states.copy(id, state.words, 0);
    state.cell = state.words[--state.length];
    return state;
  }

  isWinning(id: number): boolean {
    return id === WON || (this.facts.values[id * STATE_WORDS + FLAGS] & WINNING) !== 0;
  }

  countChoices(id: number): number {
    return this.facts.values[id * STATE_WORDS + CHOICE_COUNT];
  }

  choiceAt(id: number, index: number): number {
    return this.choices.values[this.facts.values[id * STATE_WORDS + FIRST_CHOICE] + index * 2];
  }

  /** The state after a choice that has been followed. */
  peek(id: number, index: number): number | undefined {
    const next = this.choices.values[this.facts.values[id * STATE_WORDS + FIRST_CHOICE] + index * 2 + 1];
    return next === UNMADE ? undefined : next;
  }

  /** The state after a choice. */
  *follow(id: number, index: number): Work<number> {
    const at = this.facts.values[id * STATE_WORDS + FIRST_CHOICE] + index * 2;
    if (this.choices.values[at + 1] === UNMADE) {
      this.closure.make(this.load(id, this.scratch), this.choices.values[at]);
      const next = yield* this.idOf(this.scratch);
      this.choices.values[at + 1] = next;
    }
    return this.choices.values[at + 1];
  }

  /** The first state, and the one after each choice of a line. A line gives each choice by its index. */
  *statesAlong(line: readonly number[]): Work<number[]> {
    const states = [yield* this.first()];
    for (const index of line) states.push(yield* this.follow(states[states.length - 1], index));
    return states;
  }

  *choicesAlong(line: readonly number[]): Work<number[]> {
    const states = yield* this.statesAlong(line);
    return line.map((index, at) => this.choiceAt(states[at], index));
  }

  /** Puts the most promising choices first, where they are few and no planner orders them. Call it before any index of the state is kept. */
  *rank(id: number): Work<void> {
    const count = this.countChoices(id);
    if (
      count > MOST_RANKED.value ||
      this.guide.outlook !== undefined ||
      this.facts.values[id * STATE_WORDS + FLAGS] & RANKED
    )
      return;
    for (let index = 0; index < count; index++) yield* this.follow(id, index);
    this.facts.values[id * STATE_WORDS + FLAGS] |= RANKED;
    const first = this.facts.values[id * STATE_WORDS + FIRST_CHOICE];
    const { values } = this.choices;
    for (let from = first + 2; from < first + count * 2; from += 2) {
      const choice = values[from];
      const next = values[from + 1];
      let at = from;
      for (; at > first && this.promiseOf(values[at - 1]) < this.promiseOf(next); at -= 2) {
        values[at] = values[at - 2];
        values[at + 1] = values[at - 1];
      }
      values[at] = choice;
      values[at + 1] = next;
    }
  }

  promiseOf(id: number): number {
    return this.isWinning(id) ? Infinity : this.facts.values[id * STATE_WORDS + PROMISE];
  }
}
