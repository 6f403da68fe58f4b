/** Numbers the states of a game from 0, as they are met, and makes their moves. */
import { type Game, ILLEGAL, type Observer } from "../../../game/game.js";
import type { PackedState } from "../../../game/state.js";
import { PairTable } from "../../graph/pair-table.js";
import { WordTable } from "../../graph/word-table.js";
import type { Meter } from "../../scheduler/meter.js";

export class StateList {
  /** Most moves change only the cell, so the rest of a state, its *situation*, has a number of its own. */
  private readonly situations: WordTable;
  private readonly pairs: PairTable;
  private readonly current: PackedState;
  private readonly next: PackedState;
  private situation = 0;

  constructor(
    private readonly game: Game,
    first: PackedState,
    private readonly meter: Meter,
  ) {
    this.situations = new WordTable(meter);
    this.pairs = new PairTable(meter);
    this.current = first.clone();
    this.next = first.clone();
    this.pairs.idOf(this.situations.idOf(first.words, 0, first.length), first.cell);
  }

  get size(): number {
    return this.pairs.size;
  }

  /** Makes a state the current one. What it returns holds until the next call. */
  load(id: number): PackedState {
    const { current, situations } = this;
    const situation = this.pairs.first(id);
    current.cell = this.pairs.second(id);
    if (situation === this.situation) return current;
    this.situation = situation;
    current.resize(situations.lengthOf(situation));
    situations.copy(situation, current.words, 0);
    this.next.copyFrom(current);
    this.meter.effort += 2 + (current.length >> 1);
    return current;
  }

  /** The state after a move from the current one, or `ILLEGAL`. */
  follow(action: number, observer?: Observer): number {
    const { current, next, meter } = this;
    next.cell = current.cell;
    const isLegal = this.game.step(next, action, observer) !== ILLEGAL;
    const hasChanged = next.changes !== 0;
    const situation = isLegal && hasChanged ? this.situations.idOf(next.words, 0, next.length) : this.situation;
    const id = isLegal ? this.pairs.idOf(situation, next.cell) : ILLEGAL;
    meter.effort += hasChanged ? 30 + next.length : 15;
    if (hasChanged) next.copyFrom(current);
    return id;
  }
}
