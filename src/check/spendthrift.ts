/**
 * A proof that skips every order of spending: if the walker could win from each entrance ahead with nothing left to
 * spend and no further lock open, then no spending can trap it.
 *
 * Precondition: locks are all that changes for good, besides eager pickups. Exact because an open lock never hurts,
 * and the walker can retrace its steps to its last entrance.
 */

import type { Entry } from "../game/entry.js";
import type { Counter, PackedState } from "../game/state.js";
import type { Meter, Work } from "../search/scheduler/meter.js";
import { threshold } from "../search/scheduler/threshold.js";
import { affordableRegions } from "../search/winnability/reduced/affordable.js";
import type { Closure } from "../search/winnability/reduced/closure.js";
import { CYCLIC } from "../search/winnability/reduced/roles.js";
import type { Winnability } from "../search/winnability/reduced/winnability.js";
import type { Poorest } from "./poorest.js";

const MOST_NODES = threshold("most entrances of a spendthrift", 256, [1]);

export class Spendthrift {
  private readonly spent = new Set<Counter>();
  readonly applies: boolean;
  private readonly state: PackedState;

  constructor(
    private readonly wins: Winnability,
    private readonly closure: Closure,
    private readonly poorest: Poorest,
    private readonly meter: Meter,
  ) {
    const { regions, roles, options } = closure;
    const { model } = regions;
    for (const { firstPrice } of model.entries) for (const { counter } of firstPrice) this.spent.add(counter);
    const isHarmless = (entry: Entry): boolean =>
      entry.toll.length === 0 &&
      entry.barrier === undefined &&
      (entry.isLock || (entry.firstPrice.length === 0 && (roles.of(entry) & ~(options.eager | CYCLIC)) === 0));
    this.applies =
      this.spent.size > 0 &&
      !model.hasHooks &&
      !regions.areas.hasUnknownLandings &&
      [...this.spent].every((counter) => !model.parts.counters.needed.has(counter)) &&
      model.entries.every(isHarmless);
    this.state = model.first();
  }

  /** True only if nothing after a closure can be lost. */
  *isSafe(rich: PackedState, giveUpAt: number): Work<boolean> {
    const { closure, state, wins, poorest } = this;
    const { regions, roles, options } = closure;
    const endsPlay = (region: number): boolean =>
      regions.entries[region].isExit && closure.winEndsPlay && regions.model.game.isDone(rich);
    const ahead = yield* affordableRegions(regions, rich, this.meter);
    const entrances = ahead.filter((region) => regions.isEntrance[region] === 1 && !endsPlay(region));
    if (entrances.length * roles.phases > MOST_NODES.value) return false;
    for (const region of entrances) {
      for (let phase = 0; phase < roles.phases; phase++) {
        closure.moveTo(state.copyFrom(rich), phase * regions.count + region);
        poorest.strip(state, options.eager);
        for (const counter of this.spent) counter.write(state, 0);
        for (const { flag, gives } of roles.pickups)
          if (gives.some(({ counter }) => this.spent.has(counter))) flag?.write(state, 1);
        const entry = regions.entries[region];
        if (entry.isLock) entry.receive(state, state.cell, true);
        if (!(yield* wins.canWin(yield* wins.graph.idOf(state), giveUpAt))) return false;
        if (this.meter.isDue()) yield;
      }
    }
    return true;
  }
}
