/** The game as a graph whose states are closures and whose edges are choices. It grows as it is asked. */

import type { PackedState } from "../../../../game/state.js";
import { IntList, WordTable } from "../../../graph/index.js";
import { type Meter, threshold, type Work } from "../../../scheduler/index.js";
import { Closure, type ClosureOptions } from "./closure.js";
import type { Reduction } from "./reduction.js";

/** In place of a state: the game is over. */
export const WON = -1;
const UNMADE = -2;

/** A state with more choices than this has them tried as they come, since each costs a closure to rank. */
const MOST_RANKED = threshold("most ranked choices", 64, [0, 2]);

/** The words that are kept for each state. */
const FIRST_CHOICE = 0;
const CHOICE_COUNT = 1;
const SCORE = 2;
const IS_RANKED = 3;
const FATE = 4;
const STATE_WORDS = 5;

/** A fate from `ALIVE` up is `ALIVE` plus the index of a choice that leads toward the win. */
const UNDECIDED = 0;
const DEAD = 1;
const WINNING = 2;
const ALIVE = 3;

/** A graph of `RealState` takes in no other, so that each of its closures is that of a real game. */
export class ClosureGraph<State extends PackedState = PackedState> {
  readonly regions = this.reduction.regions;
  readonly model = this.reduction.model;
  readonly closure = new Closure(this.reduction, this.options, this.meter);
  private readonly states = new WordTable(this.meter);
  private readonly facts = new IntList(this.meter);
  /** Pairs of a choice and the state after it. */
  private readonly choices = new IntList(this.meter);
  private readonly scratch: PackedState = this.model.first();

  constructor(
    readonly reduction: Reduction,
    private readonly options: ClosureOptions,
    private readonly meter: Meter,
  ) {}

  first(): Work<number> {
    return this.add(this.model.first());
  }

  /** The number of a state's closure, or `WON`. */
  idOf(state: State): Work<number> {
    return this.add(this.scratch.copyFrom(state));
  }

  /** It spoils the state. */
  private *add(state: PackedState): Work<number> {
    const { closure, states, facts, choices } = this;
    if (closure.winEndsPlay && this.model.game.isWon(state)) return WON;
    yield* closure.find(state);
    this.meter.states++;
    let least = closure.nodes.values[0];
    for (let place = 1; place < closure.nodes.length; place++) least = Math.min(least, closure.nodes.values[place]);
    closure.moveTo(state, least);
    // The cell is stored as one more word.
    const { length } = state;
    state.resize(length + 1);
    state.words[length] = state.cell;
    state.length = length;
    const known = states.size;
    const id = states.idOf(state.words, 0, length + 1);
    if (id < known) return id;
    facts.push(choices.length);
    facts.push(closure.choices.length);
    facts.push(this.reduction.scoreOf(state, closure.nodes));
    facts.push(0);
    facts.push(closure.isWinning ? WINNING : UNDECIDED);
    for (let index = 0; index < closure.choices.length; index++) {
      choices.push(closure.choices.values[index]);
      choices.push(UNMADE);
    }
    return id;
  }

  load<Into extends State>(id: number, state: Into): Into {
    state.resize(this.states.lengthOf(id));
    this.states.copy(id, state.words, 0);
    state.length--;
    state.cell = state.words[state.length];
    return state;
  }

  private fact(id: number, word: number): number {
    return this.facts.values[id * STATE_WORDS + word];
  }

  /** Whether it can be won with no further choice. */
  isWinning(id: number): boolean {
    return id === WON || this.fact(id, FATE) === WINNING;
  }

  /** Whether it can be won. Undefined if no search has decided that yet. */
  fateOf(id: number): boolean | undefined {
    const fate = id === WON ? WINNING : this.fact(id, FATE);
    return fate === UNDECIDED ? undefined : fate !== DEAD;
  }

  /** `advice` is the index of a choice that leads to a state that is known to be alive. */
  noteAlive(id: number, advice: number): void {
    if (!this.isWinning(id)) this.facts.values[id * STATE_WORDS + FATE] = ALIVE + advice;
  }

  noteDead(id: number): void {
    if (!this.isWinning(id)) this.facts.values[id * STATE_WORDS + FATE] = DEAD;
  }

  scoreOf(id: number): number {
    return this.isWinning(id) ? Infinity : this.fact(id, SCORE);
  }

  countChoices(id: number): number {
    return this.fact(id, CHOICE_COUNT);
  }

  choiceAt(id: number, index: number): number {
    return this.choices.values[this.fact(id, FIRST_CHOICE) + index * 2];
  }

  /** The state after a choice, if it has been followed. */
  peek(id: number, index: number): number | undefined {
    const next = this.choices.values[this.fact(id, FIRST_CHOICE) + index * 2 + 1];
    return next === UNMADE ? undefined : next;
  }

  /** The state after a choice. */
  *follow(id: number, index: number): Work<number> {
    const known = this.peek(id, index);
    this.meter.effort += 4;
    if (known !== undefined) return known;
    this.closure.make(this.load(id, this.scratch as State), this.choiceAt(id, index));
    const next = yield* this.add(this.scratch);
    this.choices.values[this.fact(id, FIRST_CHOICE) + index * 2 + 1] = next;
    return next;
  }

  /** The first state, and the one after each choice of a *line*, which gives each choice by its index. */
  *statesAlong(line: readonly number[]): Work<number[]> {
    const states = [yield* this.first()];
    for (const index of line) states.push(yield* this.follow(states[states.length - 1], index));
    return states;
  }

  *choicesAlong(line: readonly number[]): Work<number[]> {
    const states = yield* this.statesAlong(line);
    return line.map((index, at) => this.choiceAt(states[at], index));
  }

  /** A line from the first state to a win, once a search has found one. */
  *winningLine(): Work<number[]> {
    const line: number[] = [];
    for (let id = yield* this.first(); !this.isWinning(id); id = yield* this.follow(id, line[line.length - 1]))
      line.push(this.fact(id, FATE) - ALIVE);
    return line;
  }

  /** Puts the best choices first, unless the search by novelty orders them. Call it before any index of the state is kept. */
  *rank(id: number): Work<void> {
    const count = this.countChoices(id);
    if (count > MOST_RANKED.value || this.reduction.plan !== undefined || this.fact(id, IS_RANKED) === 1) return;
    for (let index = 0; index < count; index++) yield* this.follow(id, index);
    this.facts.values[id * STATE_WORDS + IS_RANKED] = 1;
    const first = this.fact(id, FIRST_CHOICE);
    const { values } = this.choices;
    for (let from = first + 2; from < first + count * 2; from += 2) {
      const choice = values[from];
      const next = values[from + 1];
      let at = from;
      while (at > first && this.scoreOf(values[at - 1]) < this.scoreOf(next)) at -= 2;
      values.copyWithin(at + 2, at, from);
      values[at] = choice;
      values[at + 1] = next;
    }
  }
}
