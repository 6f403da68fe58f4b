/**
 * The poorest walker that a closure stands for: one who has made the same choices, and has skipped every eager pickup
 * that it could. Lost states stay lost with less, so if that walker can win, all of them can.
 */

import type { Entry } from "../game/entry.js";
import { type Counter, countOf, type PackedState } from "../game/state.js";
import { allocate } from "../search/graph/arrays.js";
import { Spread } from "../search/graph/spread.js";
import type { Meter, Work } from "../search/scheduler/meter.js";
import { DROPPED } from "../search/task/model.js";
import { lowestBit } from "../search/task/moves.js";
import type { Closure } from "../search/winnability/reduced/closure.js";

export class Poorest {
  /** For an item that never falls, by region: 1 if a walker can get there with less than all that doors ask. */
  private readonly avoidable = new Map<Counter, Uint8Array>();
  knowsDemands = false;

  /** `closure` takes all that is helpful. */
  constructor(
    private readonly closure: Closure,
    private readonly meter: Meter,
  ) {}

  /** Finds what the way to each region demands, with all other gates taken as open. */
  *findDemands(): Work<void> {
    const { regions, roles } = this.closure;
    const { model } = regions;
    const { grid, parts, task } = model;
    this.knowsDemands = true;
    if (!model.takesOnlySteps) return;
    const spread = new Spread(grid.board.size, true, this.meter);
    for (const counter of parts.counters.needed.keys()) {
      if (counter.falls || !(counter.role & roles.helpful)) continue;
      const avoidable = allocate(Uint8Array, regions.count, this.meter);
      const demandsAll = ({ needs }: Entry): boolean => countOf(needs, counter) >= counter.most;
      spread.clear();
      spread.offer(task.start, 0, -1);
      yield* spread.run((cell) => {
        const entry = model.entryAt(cell);
        const { jump, later } = entry;
        // A door that gives way to another tile may have done so before play begins.
        if (cell !== task.start && demandsAll(entry) && later.every(demandsAll)) return false;
        if (regions.regionOf(cell) >= 0) avoidable[regions.regionOf(cell)] = 1;
        if (jump >= 0 && model.entryIds[jump] !== DROPPED) spread.offer(jump, 0, -1);
        for (let ways = grid.out[cell]; ways !== 0; ways &= ways - 1)
          spread.offer(cell + grid.offsets[lowestBit(ways)], 0, -1);
        return false;
      });
      this.avoidable.set(counter, avoidable);
    }
  }

  /** Whether the ways to two regions demand the same. */
  areAlike(region: number, other: number): boolean {
    for (const avoidable of this.avoidable.values()) if (avoidable[region] !== avoidable[other]) return false;
    return true;
  }

  /** Puts back, in place, what is eager and not demanded. Returns the items of which more was spent than is left. */
  strip(state: PackedState, eager: number): Account[] {
    const { regions, roles } = this.closure;
    const { counters, stage, collected } = regions.model.parts;
    const region = regions.regionOf(state.cell);
    const isDemanded = (counter: Counter): boolean => this.avoidable.get(counter)?.[region] === 0;
    const isAllDemanded = ({ counter }: { counter: Counter }): boolean =>
      isDemanded(counter) && counter.most >= (counters.supplies.get(counter) as number);
    const counts = new Map<Counter, Account>();
    for (const counter of counters.byItem.values()) {
      if (!(counter.role & eager)) continue;
      const count = regions.levers.has(counter) ? 0 : counter.falls ? counter.read(state) : counter.initial;
      counts.set(counter, { counter, balance: isDemanded(counter) ? counter.most : count, skipped: [] });
    }
    if (stage.role & eager) stage.write(state, 0);
    for (const pickup of roles.pickups) {
      const flag = pickup.flag as Counter;
      if (flag.read(state) === 0) continue;
      const isSkipped = (flag.role & ~eager) === 0 && !pickup.gives.some(isAllDemanded);
      if (isSkipped) flag.write(state, 0);
      if (isSkipped && pickup.collected) collected.add(state, -1);
      for (const { counter, count } of pickup.gives) {
        const account = counts.get(counter);
        if (account === undefined || isSkipped !== counter.falls) continue;
        account.balance += isSkipped ? -count : count;
        if (isSkipped) account.skipped.push(flag);
      }
    }
    for (const { counter, balance } of counts.values()) counter.write(state, balance);
    return [...counts.values()].filter(({ balance }) => balance < 0);
  }

  /** Settles overdrawn accounts from what can be fetched. Where that is too little, the skipped pickups count as gone. */
  *repay(state: PackedState, overdrawn: readonly Account[]): Work<void> {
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
