/** A counter for each item that matters, as narrow as its use allows. */

import { amountsOf } from "../../game/entry.js";
import { rulesOf } from "../../game/rule-set.js";
import type { Setup } from "../../game/setup.js";
import { Counter } from "../../game/state.js";
import { threshold } from "../scheduler/threshold.js";
import { type Drafts, isGate } from "./drafts.js";
import type { Relevance } from "./relevance.js";

/** Each fuel takes a word in every state of the search over items. */
const MOST_FUELS = threshold("fuels", 4, [0, 1]);

export class Counters {
  readonly byItem = new Map<string, Counter>();
  readonly breaks: Counter;
  /** Counters that are paid and never forbidden, so that more is never worse. They fill the first words. */
  readonly fuels: Counter[];
  /** For each counter that a gate needs and keeps, the most that one needs. */
  readonly needed = new Map<Counter, number>();
  /** For each counter, all that there is of it. */
  readonly supplies = new Map<Counter, number>();

  constructor(setup: Setup, breaksLeft: number, drafts: Drafts, relevance: Relevance) {
    const { task, layout } = setup;
    const usable = Math.min(breaksLeft, task.board.size);
    this.breaks = new Counter(usable, usable);
    for (const item of relevance.items) {
      const counter = setup.items.get(item)?.counter ?? new Counter(0);
      counter.initial = task.progress.count(item);
      counter.most = counter.initial;
      counter.mayHurt = relevance.forbidden.has(item);
      this.byItem.set(item, counter);
    }
    const payers = this.readDrafts(drafts, relevance);
    const switches = new Set(drafts.list.map(({ tile }, id) => (relevance.counts[id] > 0 ? tile.toggles : undefined)));
    for (const [item, counter] of this.byItem) {
      const uses = setup.items.get(item)?.uses ?? [];
      const written = uses.reduce((most, { writes = -1 }) => Math.max(most, writes), -1);
      const cap = uses.reduce((least, use) => Math.min(least, use.cap ?? least), Infinity);
      if (uses.some(({ reads }) => reads === true) && !rulesOf(task.board).isBuiltIn)
        this.needed.set(counter, Infinity);
      counter.falls ||= written >= 0;
      // A rule of one's own may set even a toggled name to any count.
      const isFlag = switches.has(item) && written <= 1;
      counter.most = Math.min(cap, isFlag ? 1 : counter.most + Math.max(0, written - counter.initial));
      // What is taken too soon may be lost to the cap, or be taken away.
      counter.mayHurt ||= written >= 0 || (counter.falls && cap < Infinity) || uses.some(({ mayHurt }) => mayHurt);
      if (cap < Infinity) this.supplies.set(counter, Infinity);
    }
    const all = [...this.byItem.values(), this.breaks];
    for (const counter of all) if (!this.supplies.has(counter)) this.supplies.set(counter, counter.most);
    // Counts of an item that never falls are all alike above the most that a tile needs.
    for (const counter of all) if (!counter.falls) counter.most = Math.min(counter.most, this.needed.get(counter) ?? 1);
    const ranked = [...payers].filter(([counter]) => !counter.mayHurt).sort((a, b) => b[1] - a[1]);
    this.fuels = ranked.slice(0, MOST_FUELS.value).map(([counter]) => layout.place(counter, setup.hooks.length === 0));
    for (const counter of all) if (!this.fuels.includes(counter)) layout.place(counter);
    setup.placeCounters();
  }

  /** Returns how many cells take each counter as a price. */
  private readDrafts(drafts: Drafts, relevance: Relevance): Map<Counter, number> {
    const { byItem, needed } = this;
    const payers = new Map<Counter, number>();
    for (const [id, draft] of drafts.list.entries()) {
      const { tile, isFresh } = draft;
      const cells = relevance.counts[id];
      if (cells === 0) continue;
      const stands = !draft.isBroken && tile.forms.some(({ isBarrier }) => isBarrier);
      const price = isGate(draft) ? amountsOf(isFresh ? tile.firstPrice : tile.toll, byItem) : [];
      for (const { counter } of stands ? [...price, { counter: this.breaks }] : price) {
        counter.falls = true;
        payers.set(counter, (payers.get(counter) ?? 0) + cells);
      }
      for (const { counter, count } of isGate(draft) ? amountsOf(tile.needs, byItem) : []) {
        needed.set(counter, Math.max(count, needed.get(counter) ?? 0));
      }
      for (const { counter, count } of isFresh ? amountsOf(tile.gives, byItem) : []) {
        counter.most += count * cells;
        counter.sourceCount += cells;
      }
      const counter = byItem.get(tile.toggles as string);
      if (counter === undefined) continue;
      counter.sourceCount += cells;
      counter.falls = true;
    }
    return payers;
  }
}
