/**
 * Dead ends that may as well be emptied at once.
 *
 * Idea. An *errand* is a dead end that holds nothing but harmless pickups and doors whose keys are kept. It is *due*
 * when a target is left in it and the keys for it are held or lie inside. A walker at its root must go in. Only a route
 * that ends inside may pass it by; the state then remembers that errand, and may enter it once the rest is done.
 *
 * Why it is exact. Any later round trip into a due errand can be moved to this moment: it costs the same, its doors
 * open, and having its items sooner never hurts. So some best route obeys the rule at every root that it passes.
 * An ending only ever narrows, so a bound that counts on it holds for all that follows, and may be handed down.
 */

import type { Entry } from "../../../game/entry.js";
import type { PackedState } from "../../../game/state.js";
import { Counter } from "../../../game/state.js";
import { isMet, type Target } from "../../bounds/targets.js";
import type { Branches } from "../../task/branches.js";
import { DROPPED, type Model, PLAIN } from "../../task/model.js";

/** From `Errands.pass`. */
export const FORBIDDEN = -1;

interface Errand {
  /** From 1. */
  readonly id: number;
  readonly root: number;
  /** Its run of ranks. */
  readonly from: number;
  readonly to: number;
  /** The keys that must be brought along. */
  readonly keys: readonly Counter[];
  inside: readonly Target[];
  outside: readonly Target[];
  /** By target: 1 if it lies wholly outside. */
  isOutside: Uint8Array | undefined;
}

function isHarmless(entry: Entry): boolean {
  return (
    entry.patch < 0 &&
    entry.jump < 0 &&
    !(entry.isLanding || entry.isExit || entry.isGrouped) &&
    entry.stops.length + entry.firstPrice.length + entry.forbids.length === 0 &&
    (entry.toggles ?? entry.barrier) === undefined &&
    entry.needs.every(({ counter, count }) => count === 1 && !counter.falls) &&
    entry.gives.every(({ counter }) => !counter.mayHurt)
  );
}

export class Errands {
  /** The id of the errand in which the route has to end, or 0. */
  readonly ending: Counter;
  private readonly all: Errand[] = [];
  /** By node: the errands rooted there, and its rank. */
  private readonly atNode: (Errand[] | undefined)[] = [];
  private readonly ranks: number[];

  /** Adds a node to the model at each root. `kept` lists the ranks of the model's cells. */
  constructor(
    private readonly model: Model,
    private readonly branches: Branches,
    kept: Int32Array,
  ) {
    if (model.nodeCells.length > 0) this.find(kept);
    for (const { root } of this.all) if (model.entryIds[root] === PLAIN) model.addNode(root);
    this.ranks = model.nodeCells.map((cell) => branches.rankOf(cell));
    this.ending = model.parts.setup.layout.place(new Counter(model.hasExits ? 0 : this.all.length));
  }

  /** Of nested dead ends with the same content, only the outermost is an errand. */
  private find(kept: Int32Array): void {
    const { model } = this;
    const { cells, parents, ends } = this.branches;
    const stateful = statefulRanks(model, cells, kept);
    // For the content of the last dead end that was looked at: where it begins in `stateful`, and the rank of its last cell.
    let first = 0;
    let seenFirst = -1;
    let seenLast = -1;
    for (let index = 0; index < kept.length; index++) {
      const from = kept[index];
      const to = ends[from];
      if (first === stateful.length) break;
      if (stateful[first] < from) first++;
      if (to === 0 || !(stateful[first] < to) || (first === seenFirst && seenLast < to)) continue;
      const root = cells[parents[from]];
      if (!isHarmless(model.entryAt(root)) || model.entryIds[root] === DROPPED) continue;
      const entries: Entry[] = [];
      let next = first;
      for (; stateful[next] < to && isHarmless(model.entryAt(cells[stateful[next]])); next++)
        entries.push(model.entryAt(cells[stateful[next]]));
      const isErrand = !(stateful[next] < to);
      seenFirst = first;
      seenLast = stateful[isErrand ? next - 1 : next];
      if (isErrand && entries.some((entry) => entry.collected !== undefined || entry.gives.length > 0)) {
        this.all.push({
          id: this.all.length + 1,
          root,
          from,
          to,
          keys: keysFor(entries),
          inside: [],
          outside: [],
          isOutside: undefined,
        });
      }
    }
  }

  assign(targets: readonly Target[]): void {
    const { model, branches } = this;
    for (const errand of this.all) {
      const isIn = (cell: number): boolean => branches.rankOf(cell) >= errand.from && branches.rankOf(cell) < errand.to;
      errand.inside = targets.filter(({ cells }) => cells.every(isIn));
      if (errand.inside.length === 0) continue;
      errand.isOutside = new Uint8Array(targets.length).map((_, index) => +!targets[index].cells.some(isIn));
      errand.outside = targets.filter((_, index) => errand.isOutside?.[index] === 1);
      const { node } = model.entryAt(errand.root);
      this.atNode[node] = [...(this.atNode[node] ?? []), errand];
    }
  }

  isRoot(node: number): boolean {
    return this.atNode[node] !== undefined;
  }

  /** The targets with which a route cannot end. */
  cannotBeLast(state: PackedState): Uint8Array | undefined {
    const errand = this.all[this.ending.read(state) - 1];
    return errand !== undefined && hasUnmet(errand.inside, state) ? errand.isOutside : undefined;
  }

  /** The ending after a walk from a root to the node `next`, or to a hole if that is -1; or else `FORBIDDEN`. */
  pass(root: number, next: number, endingBefore: number, state: PackedState): number {
    const rank = next < 0 ? -1 : this.ranks[next];
    let ending = endingBefore;
    for (const errand of this.atNode[root] as Errand[]) {
      if (rank >= errand.from && rank < errand.to)
        return ending === errand.id && hasUnmet(errand.outside, state) ? FORBIDDEN : ending;
      if (!hasUnmet(errand.inside, state) || !holdsEach(errand.keys, state)) continue;
      const other = this.all[ending - 1];
      if (this.model.hasExits || (other !== undefined && (other.to <= errand.from || errand.to <= other.from)))
        return FORBIDDEN;
      // Of nested errands the inner one stays.
      if (other === undefined || other.from < errand.from) ending = errand.id;
    }
    return ending;
  }
}

function statefulRanks({ entryIds }: Model, cells: Int32Array, kept: Int32Array): Int32Array {
  const ranks = new Int32Array(kept.length);
  let count = 0;
  for (let index = 0; index < kept.length; index++)
    if (entryIds[cells[kept[index]]] > PLAIN) ranks[count++] = kept[index];
  return ranks.subarray(0, count);
}

function hasUnmet(targets: readonly Target[], state: PackedState): boolean {
  for (let index = 0; index < targets.length; index++) if (!isMet(targets[index], state)) return true;
  return false;
}

function holdsEach(keys: readonly Counter[], state: PackedState): boolean {
  for (let index = 0; index < keys.length; index++) if (keys[index].read(state) === 0) return false;
  return true;
}

/** The keys that some entries need and that can also be found elsewhere. */
function keysFor(entries: readonly Entry[]): Counter[] {
  const given = entries.flatMap(({ gives }) => gives.map(({ counter }) => counter));
  const needed = new Set(entries.flatMap(({ needs }) => needs.map(({ counter }) => counter)));
  return [...needed].filter(
    (key) => key.sourceCount > given.filter((counter) => counter === key).length || key.sourceCount === 0,
  );
}
