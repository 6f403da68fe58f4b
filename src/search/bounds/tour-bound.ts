/**
 * A lower bound on the cost of meeting the remaining targets and then reaching an exit.
 *
 * Idea. In the order in which a route first meets them, the targets form a path, and a path is a spanning tree. Adding
 * a penalty to every edge at a target changes all paths alike, but changes which tree is least, so penalties are moved
 * toward making that tree a path (Held and Karp). A state starts from the penalties of its parent. Edges that the order
 * of targets rules out are left out, and the longest chain of ordered targets is a second bound.
 *
 * Why it is exact. The bound is sound for any penalties, as long as the distances are lower bounds.
 */

import type { PackedState } from "../../game/state.js";
import { allocate, grown } from "../graph/arrays.js";
import type { Meter, Work } from "../scheduler/meter.js";
import { threshold } from "../scheduler/threshold.js";
import type { Distances } from "./distances.js";
import { isMet, type Target } from "./targets.js";

/** The first step of the penalties, as a share of the mean edge, and what remains of it after each round. */
const FIRST_STEP = 0.3;
const FIRST_DECAY = 0.93;
const LATER_STEP = 0.05;
const LATER_DECAY = 0.8;
const FEW_ROUNDS = 3;
/** Penalties cancel only up to this share of their size, and those of a far dearer state can dwarf the bound. */
const ROUNDING = 2 ** -42;
/** For a hard level: how many times the penalties of the first state are improved, in how many rounds each. */
const TIGHTENINGS = threshold("tightenings of the tour bound", 40, [1, 3]);
const ROUNDS_EACH = 12;

/** A *record* is the outcome of one `evaluate`: the part of the bound that is fixed, then a penalty for each target. */
export class TourBound {
  private readonly count: number;
  private readonly predecessors: number[][];
  private readonly mayBeLast: boolean[];
  /** By pair of targets: 1 if the second can be met right after the first. */
  private readonly mayFollow: Uint8Array;
  private readonly tails: Float64Array;
  private records: Float64Array;
  private recordsEnd = 0;

  /** The loaded record: its remaining targets, and for each its penalty if it can be met first, else Infinity. */
  private loaded = -1;
  private remaining = 0;
  private readonly members: Int32Array;
  private readonly openings: Float64Array;
  // Working space, by position among the members.
  private readonly edges: Float64Array;
  private readonly closings: Float64Array;
  private readonly penalties: Float64Array;
  private readonly keys: Float64Array;
  private readonly links: Int32Array;
  private readonly waiting: Int32Array;
  private readonly degrees: Int32Array;

  /** `order` comes from `orderOf`. */
  constructor(
    private readonly targets: readonly Target[],
    order: Uint8Array,
    private readonly distances: Distances,
    first: PackedState,
    private readonly meter: Meter,
  ) {
    const count = targets.length;
    const all = [...targets.keys()];
    const later = all.map((a) => all.filter((b) => order[a * count + b] === 1));
    this.count = count;
    this.mayFollow = allocate(Uint8Array, count * count, meter).fill(1);
    for (const a of all) {
      for (const b of later[a]) {
        this.mayFollow[b * count + a] = 0;
        for (const c of later[b]) this.mayFollow[a * count + c] = 0;
      }
    }
    this.predecessors = all.map((b) => all.filter((a) => order[a * count + b] & this.mayFollow[a * count + b]));
    this.mayBeLast = later.map((list) => list.length === 0);
    const floats = allocate(Float64Array, count * (count + 5), meter);
    const integers = allocate(Int32Array, count * 4, meter);
    const part = <Kind extends Float64Array | Int32Array>(block: Kind, index: number): Kind =>
      block.subarray(index * count, (index + 1) * count) as Kind;
    this.tails = part(floats, 0);
    this.openings = part(floats, 1);
    this.closings = part(floats, 2);
    this.penalties = part(floats, 3);
    this.keys = part(floats, 4);
    this.members = part(integers, 0);
    this.links = part(integers, 1);
    this.waiting = part(integers, 2);
    this.degrees = part(integers, 3);
    this.edges = floats.subarray(5 * count);
    this.records = allocate(Float64Array, 1024, meter);
    const rows = distances.between(first);
    for (const a of all.sort((x, y) => later[x].length - later[y].length)) {
      const row = a * (count + 1);
      this.tails[a] = later[a].reduce((most, b) => Math.max(most, rows[row + b] + this.tails[b]), rows[row + count]);
    }
  }

  /** How many targets the loaded record has left. */
  get targetsLeft(): number {
    return this.remaining;
  }

  /** Makes `estimate` use a record. The situation has the same targets left as the one that was evaluated. */
  load(record: number, state: PackedState): void {
    if (record === this.loaded) return;
    this.listRemaining(state);
    for (let index = 0; index < this.remaining; index++)
      this.openings[index] += this.records[record + 1 + this.members[index]];
    this.loaded = record;
  }

  private listRemaining(state: PackedState): void {
    const { targets, members, openings } = this;
    let remaining = 0;
    for (let target = 0; target < targets.length; target++) {
      if (isMet(targets[target], state)) continue;
      const before = this.predecessors[target];
      let waits = false;
      for (let index = 0; index < before.length && !waits; index++) waits = !isMet(targets[before[index]], state);
      openings[remaining] = waits ? Infinity : 0;
      members[remaining++] = target;
    }
    this.remaining = remaining;
  }

  /** The bound for the loaded state, or for one that is a move or a walk further on and took no teleporter. */
  estimate(cell: number, state: PackedState): number {
    const { members, openings, tails, remaining } = this;
    const row = this.distances.rowOf(cell, state);
    const { table } = this.distances;
    let opening = Infinity;
    let chain = table[row + this.count];
    for (let index = 0; index < remaining; index++) {
      const distance = table[row + members[index]];
      if (distance + openings[index] < opening) opening = distance + openings[index];
      if (distance + tails[members[index]] > chain) chain = distance + tails[members[index]];
    }
    return remaining === 0 ? chain : Math.max(chain, opening + this.records[this.loaded]);
  }

  /**
   * Makes and loads a record for a state, in up to `rounds` rounds, ending early once the bound passes `enough`.
   * `parent` is a record or -1. Targets that `cannotBeLast` marks do not end the route.
   */
  evaluate(
    cell: number,
    state: PackedState,
    parent: number,
    rounds: number,
    enough: number,
    cannotBeLast?: Uint8Array,
    firstStep = parent < 0 ? FIRST_STEP : LATER_STEP,
  ): number {
    const { members, openings, closings, penalties, degrees } = this;
    const record = this.addRecord();
    const { records } = this;
    this.listRemaining(state);
    const size = this.remaining;
    this.gatherEdges(state, cannotBeLast);
    const row = this.distances.rowOf(cell, state);
    const { table } = this.distances;
    for (let index = 0; index < size; index++) penalties[index] = parent < 0 ? 0 : records[parent + 1 + members[index]];
    let best = -Infinity;
    let step = 0;
    this.meter.effort += size * size;
    for (let round = 0; size > 0; round++) {
      this.meter.effort += (size * size) >> 1;
      let fixed = this.leastTree(size);
      let opening = Infinity;
      let closing = Infinity;
      let first = 0;
      let last = 0;
      for (let index = 0; index < size; index++) {
        const penalty = penalties[index];
        const lead = table[row + members[index]] + openings[index] + penalty;
        fixed -= 2 * penalty + ROUNDING * Math.abs(penalty);
        if (lead < opening) {
          opening = lead;
          first = index;
        }
        if (closings[index] + penalty < closing) {
          closing = closings[index] + penalty;
          last = index;
        }
      }
      const bound = opening + fixed + closing;
      if (bound > best) {
        best = bound;
        records[record] = fixed + closing;
        for (let index = 0; index < size; index++) records[record + 1 + members[index]] = penalties[index];
      }
      if (round + 1 >= rounds || bound > enough || bound === Infinity) break;
      if (round === 0) step = (firstStep * bound) / size;
      degrees[first]++;
      degrees[last]++;
      let isPath = true;
      for (let index = 0; index < size; index++) {
        penalties[index] += step * (degrees[index] - 2);
        isPath &&= degrees[index] === 2;
      }
      if (isPath) break;
      step *= rounds > FEW_ROUNDS ? FIRST_DECAY : LATER_DECAY;
    }
    for (let index = 0; index < size; index++) openings[index] += records[record + 1 + members[index]];
    this.loaded = record;
    return record;
  }

  private addRecord(): number {
    const record = this.recordsEnd;
    this.recordsEnd += this.count + 1;
    if (this.recordsEnd > this.records.length) this.records = grown(this.records, this.recordsEnd, this.meter);
    return record;
  }

  /** Takes in what `tighten` has returned for the same targets. */
  adopt(contents: Float64Array): number {
    const record = this.addRecord();
    this.records.set(contents, record);
    return record;
  }

  /** The contents of a far better record for the first state than the usual rounds make. */
  *tighten(first: PackedState): Work<Float64Array> {
    let record = -1;
    for (let done = 0; done < TIGHTENINGS.value; done++) {
      record = this.evaluate(first.cell, first, record, ROUNDS_EACH, Infinity, undefined, FIRST_STEP * 0.9 ** done);
      if (this.meter.isDue()) yield;
    }
    return this.records.slice(record, record + this.count + 1);
  }

  private gatherEdges(state: PackedState, cannotBeLast: Uint8Array | undefined): void {
    const { count, members, edges, closings, mayFollow, remaining: size } = this;
    const rows = this.distances.between(state);
    for (let i = 0; i < size; i++) {
      const a = members[i];
      closings[i] = this.mayBeLast[a] && cannotBeLast?.[a] !== 1 ? rows[a * (count + 1) + count] : Infinity;
      for (let j = 0; j < i; j++) {
        const b = members[j];
        const forward = mayFollow[a * count + b] === 1 ? rows[a * (count + 1) + b] : Infinity;
        const backward = mayFollow[b * count + a] === 1 ? rows[b * (count + 1) + a] : Infinity;
        edges[i * size + j] = edges[j * size + i] = Math.min(forward, backward);
      }
    }
  }

  /** Prim's algorithm under the penalties. Leaves each member's degree in `degrees`. */
  private leastTree(size: number): number {
    const { edges, penalties, keys, links, waiting, degrees } = this;
    for (let index = 0; index < size; index++) {
      waiting[index] = index;
      keys[index] = Infinity;
      degrees[index] = 0;
    }
    let total = 0;
    let added = size - 1;
    for (let left = size - 1; left > 0; left--) {
      const row = added * size;
      const own = penalties[added];
      let least = Infinity;
      let pick = 0;
      for (let index = 0; index < left; index++) {
        const other = waiting[index];
        const weight = edges[row + other] + own + penalties[other];
        let key = keys[index];
        if (weight < key) {
          key = keys[index] = weight;
          links[index] = added;
        }
        if (key < least) {
          least = key;
          pick = index;
        }
      }
      if (least === Infinity) return least;
      total += least;
      added = waiting[pick];
      degrees[added]++;
      degrees[links[pick]]++;
      waiting[pick] = waiting[left - 1];
      keys[pick] = keys[left - 1];
      links[pick] = links[left - 1];
    }
    return total;
  }
}
