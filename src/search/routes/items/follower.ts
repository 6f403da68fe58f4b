/** Plays an order of the targets in the real game, leaving it where a door or a key makes that better. It proves nothing. */
import type { Distances } from "../../bounds/distances.js";
import { isMet, type Target } from "../../bounds/targets.js";
import { Frontier, type Setting } from "./frontier.js";

/** Above 1, so that a detour that the distances did not foresee is taken rather than argued with. */
const HEURISTIC_WEIGHT = 1.25;

export class Follower extends Frontier {
  /** For the current label: the targets that are left and then the exit, and the cost from each to the end. */
  private ahead: number[] = [];
  private rests: number[] = [];

  constructor(
    setting: Setting,
    private readonly targets: readonly Target[],
    private readonly distances: Distances,
    private readonly order: readonly number[],
  ) {
    super(setting, false);
  }

  protected admit(): boolean {
    const { now, targets } = this;
    const rows = this.distances.between(now);
    const end = targets.length;
    this.ahead = [...this.order.filter((target) => !isMet(targets[target], now)), end];
    this.rests = this.ahead.map(() => 0);
    for (let index = this.ahead.length - 2; index >= 0; index--) {
      this.rests[index] = rows[this.ahead[index] * (end + 1) + this.ahead[index + 1]] + this.rests[index + 1];
    }
    this.meter.effort += end * 2;
    return true;
  }

  protected keyOf(cell: number, _entered: number, cost: number): number {
    const { next, targets, distances, ahead } = this;
    let index = 0;
    while (index < ahead.length - 1 && isMet(targets[ahead[index]], next)) index++;
    const row = distances.rowOf(cell, next);
    const rest = distances.table[row + ahead[index]] + this.rests[index];
    return cost >= (this.meter.best?.cost ?? Infinity) ? Infinity : cost + rest * HEURISTIC_WEIGHT;
  }

  protected note(): void {}
}
