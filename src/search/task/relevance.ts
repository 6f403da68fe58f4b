/**
 * Which cells and items can matter to a best route.
 *
 * Idea. A dead end with nothing useful in it is dropped. An item matters if a gate that is kept names it, and a cell is
 * useful if it serves the goal or changes an item that matters. Starting from no item, this repeats until it is stable.
 *
 * Why it is exact. A visit to a dropped dead end returns to its root having changed nothing that a kept gate reads,
 * except by paying, which cannot help unless the item is forbidden. Cutting the visit out leaves a cheaper legal route.
 */
import type { Setup } from "../../game/setup.js";
import { allocate } from "../graph/arrays.js";
import { type Meter, stretch, type Work } from "../scheduler/meter.js";
import type { Branches } from "./branches.js";
import { type Draft, type Drafts, isGate } from "./drafts.js";
import { SOLID } from "./passability.js";

const RANKS_PER_PAUSE = 262_144;

export class Relevance {
  readonly items = new Set<string>();
  readonly forbidden = new Set<string>();
  /** The groups whose first entry matters. */
  readonly groups = new Set<string | undefined>();
  /** How many kept cells have each draft. */
  readonly counts: Int32Array;
  private keptCount = 0;
  /** By draft. */
  private readonly useful: Uint8Array;
  private nextUseful = -1;

  constructor(
    private readonly setup: Setup,
    private readonly drafts: Drafts,
    private readonly meter: Meter,
  ) {
    this.counts = allocate(Int32Array, drafts.list.length, meter);
    this.useful = allocate(Uint8Array, drafts.list.length, meter);
    for (const [item, { uses }] of setup.items) if (uses.some(({ reads }) => reads)) this.items.add(item);
    for (const [item, { uses }] of setup.items) if (uses.some(({ reads }) => reads === true)) this.forbidden.add(item);
  }

  /** Keeps every cell that can be entered, as hooks and a search for traps need. */
  keepAll(): void {
    const { list, counts, at } = this.drafts;
    for (const [id, { kind }] of list.entries()) this.counts[id] = kind === SOLID ? 0 : counts[id];
    this.counts[at[this.setup.task.start]] = 1;
    this.noteGates();
    this.updateUseful();
  }

  /** Returns the ranks of the kept cells, rising. */
  *prune(branches: Branches): Work<Int32Array> {
    const { list } = this.drafts;
    const kept = allocate(Int32Array, branches.count, this.meter);
    const mayBeRoot = Uint8Array.from(list, (draft) => +!gainsByReturning(draft));
    this.updateUseful();
    do {
      this.counts.fill(0);
      this.keptCount = 0;
      this.nextUseful = -1;
      for (let rank = 0; rank < branches.count; ) {
        if (rank > 0) yield;
        rank = this.keep(branches, mayBeRoot, kept, rank);
      }
      if (branches.count > stretch(4096) || list.length > stretch(1024)) yield;
      this.noteGates();
    } while (this.updateUseful());
    return kept.subarray(0, this.keptCount);
  }

  private noteGates(): void {
    for (const [id, draft] of this.drafts.list.entries())
      if (this.counts[id] > 0 && isGate(draft)) this.noteGate(draft);
  }

  private keep(branches: Branches, mayBeRoot: Uint8Array, kept: Int32Array, from: number): number {
    const { cells, parents, ends, count } = branches;
    const { at } = this.drafts;
    const { useful, counts } = this;
    let rank = from;
    let next = this.nextUseful;
    for (const pause = Math.min(count, from + stretch(RANKS_PER_PAUSE)); rank < pause; ) {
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

  private givesWhatMatters({ tile, isFresh }: Draft): boolean {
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
      tile.isMarked &&
      (this.givesWhatMatters(draft) ||
        this.groups.has(tile.group) ||
        (tile.toggles !== undefined && this.items.has(tile.toggles)) ||
        tile.firstPrice.some(([item]) => this.forbidden.has(item)))
    );
  }
}

/** Whether stepping off a cell and on again can do anything, so that even an empty dead end at it has a use. */
function gainsByReturning({ tile, stages, isLanding, isFresh }: Draft): boolean {
  const repeats = tile.toggles !== undefined || tile.toll.length > 0 || tile.jump >= 0;
  return repeats || stages.length > 0 || (isLanding && isFresh);
}
