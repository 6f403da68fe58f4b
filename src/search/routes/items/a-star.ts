/**
 * A* under the tour bound. A successor is first bounded by its parent's record, and gets its own only when it leaves the
 * heap. The bound need not be consistent, since a cheaper arrival always makes a new label.
 */

import type { QuotaBound } from "../../bounds/quota-bound.js";
import type { TourBound } from "../../bounds/tour-bound.js";
import { threshold } from "../../scheduler/threshold.js";
import { TIE } from "../../task/prices.js";
import { Frontier, type Setting } from "./frontier.js";
import { ENTERED, EVALUATED, RECORD, ROUGH, STATUS } from "./labels.js";

const ROOT_ROUNDS = threshold("rounds of the first tour bound", 40, [1, 4]);
const ROUNDS = 3;

export interface Bounds {
  /** A bound remembers the record that it has loaded, so each search needs its own. */
  readonly makeTour: () => TourBound;
  /** Penalties for the first state to begin from. */
  readonly firstRecord?: Float64Array;
  readonly quota?: QuotaBound;
}

export class AStar extends Frontier {
  private readonly bound: TourBound;
  private readonly quota: QuotaBound | undefined;
  private readonly costWeight: number;
  private readonly isWhole: boolean;
  /** The bound on the whole route through the current label. */
  private through = 0;

  /** A `heuristicWeight` above 1 multiplies the bound, which finds a good route sooner and proves nothing. */
  constructor(
    setting: Setting,
    bounds: Bounds,
    private readonly heuristicWeight = 1,
  ) {
    super(setting, heuristicWeight === 1);
    const { prices } = setting.model.grid;
    this.isWhole = prices.isWhole;
    this.costWeight = prices.costWeight;
    this.bound = bounds.makeTour();
    this.quota = bounds.quota;
    this.labels.set(0, RECORD, bounds.firstRecord === undefined ? -1 : this.bound.adopt(bounds.firstRecord));
  }

  /** Infinity if the route cannot beat the best one known. */
  private key(cost: number, estimate: number): number {
    const rest = this.isWhole ? Math.ceil(estimate * (1 - TIE) - 1e-6) : estimate;
    const toBeat = (this.meter.best?.cost ?? Infinity) * (this.isWhole ? 1 : 1 - TIE);
    return cost + rest >= toBeat ? Infinity : cost * this.costWeight + Math.max(0, rest) * this.heuristicWeight;
  }

  protected admit(cell: number, cost: number): boolean {
    const { labels, current, now, bound, heap } = this;
    const record = labels.get(current, RECORD);
    if (this.heuristicWeight === 1) this.meter.prove(this.isWhole ? Math.ceil(this.currentKey) : this.currentKey);
    this.through = this.heuristicWeight === 1 ? this.currentKey + cost * (1 - this.costWeight) : 0;
    if (labels.get(current, STATUS) === EVALUATED) {
      bound.load(record, now);
      return this.key(cost, this.through - cost) < Infinity;
    }
    const rounds = record < 0 ? ROOT_ROUNDS.value : ROUNDS;
    const enough = (this.meter.best?.cost ?? Infinity) - cost;
    labels.set(
      current,
      RECORD,
      bound.evaluate(cell, now, record, rounds, enough, this.setting.errands.cannotBeLast(now)),
    );
    labels.set(current, STATUS, EVALUATED);
    const key = this.key(cost, Math.max(bound.estimate(cell, now), this.through - cost));
    if (key <= this.currentKey) return true;
    if (key < Infinity) heap.push(key, current);
    return false;
  }

  protected keyOf(cell: number, entered: number, cost: number): number {
    const estimate =
      cell === entered && this.model.entryAt(entered).jump < 0 ? this.bound.estimate(cell, this.next) : 0;
    return this.key(
      cost,
      this.model.game.isWon(this.next)
        ? 0
        : Math.max(estimate, this.through - cost, this.quota?.estimate(cell, this.next) ?? 0),
    );
  }

  protected note(label: number, hasChanged: boolean): void {
    const { labels, current } = this;
    // A toll alone leaves the targets as they were, and is too common to be worth a record.
    const entry = this.model.entryAt(labels.get(label, ENTERED));
    const isToll =
      entry.patch >= 0 &&
      entry.entered === undefined &&
      entry.flag === undefined &&
      entry.gives.length + entry.stops.length === 0;
    const isSame = !hasChanged || isToll || this.bound.targetsLeft === 0;
    labels.set(label, RECORD, labels.get(current, RECORD));
    labels.set(label, STATUS, isSame ? EVALUATED : ROUGH);
  }
}
