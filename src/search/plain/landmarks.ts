/**
 * Lower bounds from the triangle inequality (Goldberg and Harrelson): a goal that is far from a landmark is far from
 * every place near that landmark. Each slot holds one landmark for each component, as far as can be from the others.
 */
import type { Meter, Work } from "../meter.js";
import { allocate } from "../tables/arrays.js";

/** Fills `costs`, which holds Infinity, from some sources. */
export type Spread = (sources: readonly number[], costs: Float64Array) => Work<void>;

const PLACES_PER_PAUSE = 65_536;

export class Landmarks {
  /** By `place * count + slot`: the cost from the landmark. */
  readonly table: Float32Array;
  /** What rounding to 32 bits may add to a bound. */
  slack = 0;

  constructor(
    private readonly places: number,
    readonly count: number,
    /** Whether a cost is the same both ways, so that a landmark behind the goal helps too. */
    readonly isSymmetric: boolean,
    /** Whether it is symmetric and every move cost 1 when it was made. */
    readonly movesCostOne: boolean,
    meter: Meter,
  ) {
    this.table = allocate(Float32Array, places * count, meter);
  }

  /** `componentOf` is 0 for a place that cannot be entered. */
  *fill(componentOf: Int32Array, componentCount: number, spread: Spread): Work<void> {
    const { places, count, table } = this;
    const costs = new Float64Array(places);
    const nearest = new Float64Array(places).fill(Infinity);
    const farthest = new Int32Array(componentCount + 1).fill(-1);
    for (let place = places - 1; place >= 0; place--) farthest[componentOf[place]] = place;
    const absorb = (slot: number, from: number, to: number): void => {
      for (let place = from; place < to; place++) {
        const cost = costs[place];
        table[place * count + slot] = cost;
        if (cost === Infinity) continue;
        if (Math.fround(cost) !== cost && cost * 2 ** -22 > this.slack) this.slack = cost * 2 ** -22;
        if (cost < nearest[place]) nearest[place] = cost;
      }
    };
    const choose = (from: number, to: number): void => {
      for (let place = from; place < to; place++) {
        if (nearest[place] > nearest[farthest[componentOf[place]]]) farthest[componentOf[place]] = place;
      }
    };
    // The first round only finds a far corner to begin with.
    for (let round = -1; round < count; round++) {
      yield* spread(
        [...farthest.subarray(1)].filter((place) => place >= 0),
        costs.fill(Infinity),
      );
      if (round === 0) nearest.fill(Infinity);
      for (const pass of [absorb.bind(undefined, Math.max(0, round)), choose]) {
        for (let from = 0; from < places; from += 1024) {
          if (from % PLACES_PER_PAUSE === 0) yield;
          pass(from, Math.min(places, from + 1024));
        }
      }
    }
  }

  /** A lower bound on the cost from a place to a goal whose costs from the landmarks are `goal`. */
  bound(place: number, goal: Float64Array): number {
    const { table, count } = this;
    const row = place * count;
    let most = 0;
    if (this.isSymmetric)
      for (let slot = 0; slot < count; slot++) most = Math.max(most, Math.abs(goal[slot] - table[row + slot]));
    else for (let slot = 0; slot < count; slot++) most = Math.max(most, goal[slot] - table[row + slot]);
    return most - this.slack;
  }

  /** A landmark that does not reach the goal is made to say nothing. */
  copyRow(place: number, goal: Float64Array): void {
    for (let slot = 0; slot < this.count; slot++) {
      const cost = this.table[place * this.count + slot];
      goal[slot] = cost === Infinity ? 0 : cost;
    }
  }
}
