/**
 * Lower bounds from the triangle inequality (Goldberg and Harrelson): a goal that is far from a landmark is far from
 * every place near that landmark. Each slot holds one landmark for each component, as far as can be from the others.
 */
import type { Expand, Spread } from "../../graph/spread.js";
import { inStretches, type Work } from "../../scheduler/meter.js";

const PLACES_PER_PAUSE = 32_768;

export class Landmarks {
  /** The largest cost in the table, and what rounding to 32 bits may add to a bound. */
  farthest = 0;
  private slack = 0;

  constructor(
    /** By `place * count + slot`: the cost from the landmark. */
    private readonly table: Float32Array,
    private readonly count: number,
    /** Whether a cost is the same both ways, so that a landmark behind the goal helps too. */
    private readonly isSymmetric: boolean,
    /** Whether it is symmetric and every move cost 1 when it was made. */
    readonly movesCostOne: boolean,
  ) {}

  /** `componentOf` is 0 for a place that cannot be entered. */
  *fill(componentOf: Int32Array, componentCount: number, spread: Spread, expand: Expand): Work<void> {
    const { count, table } = this;
    const places = componentOf.length;
    const { costs } = spread;
    const nearest = new Float64Array(places).fill(Infinity);
    const farthest = new Int32Array(componentCount + 1).fill(-1);
    for (let place = places - 1; place >= 0; place--) farthest[componentOf[place]] = place;
    const absorb = (slot: number, from: number, to: number): void => {
      for (let place = from; place < to; place++) {
        const cost = costs[place];
        table[place * count + slot] = cost;
        if (cost === Infinity) continue;
        if (Math.fround(cost) !== cost && cost * 2 ** -22 > this.slack) this.slack = cost * 2 ** -22;
        if (cost > this.farthest) this.farthest = cost;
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
      spread.clear();
      for (const place of farthest.subarray(1)) if (place >= 0) spread.offer(place, 0, -1);
      yield* spread.run(expand);
      if (round === 0) nearest.fill(Infinity);
      for (const pass of [absorb.bind(undefined, Math.max(0, round)), choose])
        yield* inStretches(places, PLACES_PER_PAUSE, 1024, pass);
    }
  }

  /** A lower bound on the cost from a place to a goal whose costs from the landmarks are `goal`. */
  bound(place: number, goal: Float64Array): number {
    const { table, count, isSymmetric } = this;
    const row = place * count;
    let most = 0;
    for (let slot = 0; slot < count; slot++) {
      const gap = isSymmetric ? Math.abs(goal[slot] - table[row + slot]) : goal[slot] - table[row + slot];
      if (gap > most) most = gap;
    }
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
