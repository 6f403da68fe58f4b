/**
 * The poorest walker that a closure stands for: one who has made the same choices, and has skipped every eager pickup
 * that it could. Lost states stay lost with less, so if that walker can win, all of them can.
 */

import type { Counter, ImaginedState } from "../../../../game/state.js";
import { type Reached, Relaxation } from "../../../bounds/index.js";
import type { Meter, Work } from "../../../scheduler/index.js";
import type { Closure } from "../closures/closure.js";

export class Poorest {
  /** For an item that never falls: where a walker can get with less than all that doors ask. */
  private readonly reachedWithLess = new Map<Counter, Reached>();
  knowsDemands = false;

  /** `closure` takes all that is helpful. */
  constructor(
    private readonly closure: Closure,
    private readonly meter: Meter,
  ) {}

  /** Finds what the way to each region demands: an item, if the relaxation cannot get there with less of it. */
  *findDemands(): Work<void> {
    const { regions, roles } = this.closure;
    const relaxation = new Relaxation(regions.areas, this.meter);
    this.knowsDemands = true;
    for (const counter of regions.model.counters.needed.keys()) {
      if (counter.falls || !(counter.role & roles.helpful)) continue;
      this.reachedWithLess.set(counter, yield* relaxation.reachWithin([{ counter, count: counter.most - 1 }]));
    }
  }

  /** Whether the ways to two regions demand the same. */
  areAlike(region: number, other: number): boolean {
    const { cells } = this.closure.regions;
    return [...this.reachedWithLess.values()].every(
      (isReached) => isReached(cells[region]) === isReached(cells[other]),
    );
  }

  /** Puts back, in place, what is eager and not demanded. Returns the items of which more was spent than is left. */
  strip(state: ImaginedState, eager: number): Account[] {
    const { regions, roles } = this.closure;
    const { counters, stage, collected } = regions.model;
    const isDemanded = (counter: Counter): boolean => this.reachedWithLess.get(counter)?.(state.cell) === false;
    const isAllDemanded = ({ counter }: { counter: Counter }): boolean =>
      isDemanded(counter) && counter.most >= (counters.supplies.get(counter) as number);
    const counts = new Map<Counter, Account>();
    for (const counter of counters.byItem.values()) {
      if (!(counter.role & eager)) continue;
      let balance = counter.falls ? counter.read(state) : counter.initial;
      if (regions.levers.has(counter)) balance = 0;
      if (isDemanded(counter)) balance = counter.most;
      counts.set(counter, { counter, balance, skipped: [] });
    }
    if (stage.role & eager) stage.write(state, 0);
    this.meter.effort += roles.pickups.length * 4;
    for (const pickup of roles.pickups) {
      const flag = pickup.flag as Counter;
      if (flag.read(state) === 0) continue;
      const isSkipped = (flag.role & ~eager) === 0 && !pickup.gives.some(isAllDemanded);
      if (isSkipped) flag.write(state, 0);
      if (isSkipped && pickup.collected) collected.add(state, -1);
      for (const { counter, count } of pickup.gives) {
        const account = counts.get(counter);
        // A count that falls is worked back from what is held, and any other is summed from what it was at first.
        if (account === undefined || isSkipped !== counter.falls) continue;
        account.balance += isSkipped ? -count : count;
        if (isSkipped) account.skipped.push(flag);
      }
    }
    for (const { counter, balance } of counts.values()) counter.write(state, balance);
    return [...counts.values()].filter(({ balance }) => balance < 0);
  }

  /** Settles overdrawn accounts from what can be fetched. Where that is too little, the skipped pickups count as gone. */
  *repay(state: ImaginedState, overdrawn: readonly Account[]): Work<void> {
    if (overdrawn.length > 0) yield* this.closure.find(state);
    for (const { counter, balance, skipped } of overdrawn) {
      if (counter.read(state) + balance < 0) for (const flag of skipped) flag.write(state, 1);
      counter.add(state, balance);
    }
  }
}

interface Account {
  readonly counter: Counter;
  balance: number;
  /** The flags of the pickups that were put back. */
  readonly skipped: Counter[];
}
