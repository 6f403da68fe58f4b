/**
 * Which cells and items can matter to a best route.
 *
 * Idea. A dead end with nothing useful in it is dropped. An item matters if a gate that is kept names it, and a cell is
 * useful if it serves the goal or changes an item that matters. Starting from no item, this repeats until it is stable.
 *
 * Why it is exact. A visit to a dropped dead end returns to its root having changed nothing that a kept gate reads,
 * except by paying, which cannot help unless the item is forbidden. Cutting the visit out leaves a cheaper legal route.
 */
import type { Meter, Work } from "../meter.js";
import { allocate } from "../tables/arrays.js";
import type { Branches } from "./branches.js";
import type { Draft, Drafts } from "./drafts.js";

const RANKS_PER_PAUSE = 262_144;

export class Relevance {
  readonly items = new Set<string>();
  readonly forbidden = new Set<string>();
  /** The groups whose first entry matters. */
  readonly groups = new Set<string | undefined>();
  /** How many kept cells have each draft. */
  readonly counts: Int32Array;
  /** The ranks of the kept cells, rising. */
  readonly kept: Int32Array;
  keptCount = 0;
  /** By draft. */
  private readonly useful: Uint8Array;
  private readonly mayBeRoot: Uint8Array;
  private nextUseful = -1;

  constructor(
    private readonly drafts: Drafts,
    private readonly branches: Branches,
    meter: Meter,
  ) {
    this.counts = allocate(Int32Array, drafts.list.length, meter);
    this.kept = allocate(Int32Array, branches.count, meter);
    this.useful = allocate(Uint8Array, drafts.list.length, meter);
    this.mayBeRoot = allocate(Uint8Array, drafts.list.length, meter);
  }

  /** Without `prunes` every cell that is joined to the start is kept, as a search for traps needs. */
  *settle(prunes: boolean): Work<void> {
    const { drafts, branches } = this;
    if (prunes) for (const [id, draft] of drafts.list.entries()) this.mayBeRoot[id] = +!gainsByReturning(draft);
    this.updateUseful();
    do {
      this.counts.fill(0);
      [this.keptCount, this.nextUseful] = [0, -1];
      for (let rank = this.keep(0); rank < branches.count; rank = this.keep(rank)) yield;
      if (branches.count > 4096 || drafts.list.length > 1024) yield;
      for (const [id, draft] of drafts.list.entries()) if (this.counts[id] > 0 && draft.isGate) this.noteGate(draft);
    } while (this.updateUseful() && prunes);
  }

  private keep(from: number): number {
    const { cells, parents, ends, count } = this.branches;
    const { at } = this.drafts;
    const { useful, mayBeRoot, counts, kept } = this;
    let [rank, next] = [from, this.nextUseful];
    for (const pause = Math.min(count, from + RANKS_PER_PAUSE); rank < pause; ) {
      if (ends[rank] !== 0 && mayBeRoot[at[cells[parents[rank]]]] !== 0) {
        if (next < rank) for (next = rank; next < count && useful[at[cells[next]]] === 0; ) next++;
        if (next >= ends[rank]) {
          rank = ends[rank];
          continue;
        }
      }
      counts[at[cells[rank]]]++;
      kept[this.keptCount++] = rank++;
    }
    this.nextUseful = next;
    return rank;
  }

  private noteGate({ tile, isFresh }: Draft): void {
    for (const amounts of [tile.needs, tile.toll, isFresh ? tile.spends : []]) {
      for (const [item] of amounts) this.items.add(item);
    }
    for (const item of tile.forbids) {
      this.items.add(item);
      this.forbidden.add(item);
    }
  }

  givesWhatMatters({ tile, isFresh }: Draft): boolean {
    return isFresh && tile.gives.some(([item]) => this.items.has(item));
  }

  /** True if more is useful than before. */
  private updateUseful(): boolean {
    const { list } = this.drafts;
    for (const [id, draft] of list.entries()) {
      if (draft.tile.group === undefined || !draft.isFresh) continue;
      const isKeptLock = this.counts[id] > 0 && draft.tile.spends.length > 0;
      if (draft.mustCollect || isKeptLock || this.givesWhatMatters(draft)) this.groups.add(draft.tile.group);
    }
    let grew = false;
    for (let id = 0; id < list.length; id++) {
      if (this.useful[id] !== 0 || !this.isUseful(list[id])) continue;
      this.useful[id] = 1;
      grew = true;
    }
    return grew;
  }

  private isUseful(draft: Draft): boolean {
    const { tile } = draft;
    if (draft.mustCollect || draft.isExit || draft.stages.length > 0) return true;
    return (
      tile.features !== 0 &&
      (this.givesWhatMatters(draft) ||
        this.groups.has(tile.group) ||
        (tile.toggles !== undefined && this.items.has(tile.toggles)) ||
        tile.firstPrice.some(([item]) => this.forbidden.has(item)))
    );
  }
}

/** Whether stepping off a cell and on again can do anything, so that even an empty dead end at it has a use. */
function gainsByReturning({ tile, stages, isLanding, isFresh }: Draft): boolean {
  const repeats = tile.toggles !== undefined || tile.toll.length > 0 || tile.teleport >= 0;
  return repeats || stages.length > 0 || (isLanding && isFresh);
}
