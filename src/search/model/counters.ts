/** A counter for each item that matters, as narrow as its use allows. */
import type { Amounts } from "../../level/items.js";
import type { Task } from "../../level/task.js";
import type { Drafts } from "./drafts.js";
import type { Relevance } from "./relevance.js";
import type { Amount } from "./site.js";
import { Counter, type Layout } from "./situation.js";

/** Each fuel takes a word in every state of the search. */
const MOST_FUELS = 4;
const MOST_COUNT = 2 ** 30;

export class Counters {
  readonly byItem = new Map<string, Counter>();
  readonly breaks: Counter;
  /** Counters that are paid and never forbidden, so that more is never worse. They fill the first words. */
  readonly fuels: Counter[];
  /** False if a count is too large for a word. */
  readonly fit: boolean;

  constructor(task: Task, breaksLeft: number, drafts: Drafts, relevance: Relevance, layout: Layout) {
    this.breaks = new Counter(Math.min(breaksLeft, MOST_COUNT), breaksLeft);
    for (const item of relevance.items) {
      const counter = new Counter(task.progress.count(item), task.progress.count(item));
      counter.isForbidden = relevance.forbidden.has(item);
      this.byItem.set(item, counter);
    }
    const payers = new Map<Counter, number>();
    const needed = new Map<Counter, number>();
    for (const [id, { tile, isGate, isFresh, stands }] of drafts.list.entries()) {
      const cells = relevance.counts[id];
      if (cells === 0) continue;
      const price = isGate ? this.amounts(isFresh ? tile.firstPrice : tile.toll) : [];
      for (const { counter } of stands ? [...price, { counter: this.breaks }] : price) {
        counter.falls = true;
        payers.set(counter, (payers.get(counter) ?? 0) + cells);
      }
      for (const { counter, count } of isGate ? this.amounts(tile.needs) : []) {
        needed.set(counter, Math.max(count, needed.get(counter) ?? 0));
      }
      for (const { counter, count } of isFresh ? this.amounts(tile.gives) : []) {
        counter.most += count * cells;
        counter.sourceCount += cells;
      }
      const toggled = this.byItem.get(tile.toggles as string);
      if (toggled !== undefined)
        [toggled.most, toggled.falls, toggled.sourceCount] = [1, true, toggled.sourceCount + cells];
    }
    const all = [...this.byItem.values(), this.breaks];
    // Counts of an item that is never paid are all alike above the most that a tile needs.
    for (const counter of all) if (!counter.falls) counter.most = Math.min(counter.most, needed.get(counter) ?? 1);
    this.fit = all.every(({ most }) => most <= MOST_COUNT);
    const ranked = [...payers].filter(([counter]) => !counter.isForbidden).sort((a, b) => b[1] - a[1]);
    this.fuels = ranked.slice(0, MOST_FUELS).map(([counter]) => layout.place(counter, true));
    for (const counter of all) if (!this.fuels.includes(counter)) layout.place(counter);
  }

  /** Items that do not matter are left out. */
  amounts(amounts: Amounts): Amount[] {
    const found: Amount[] = [];
    for (const [item, count] of amounts) {
      const counter = this.byItem.get(item);
      if (counter !== undefined) found.push({ counter, count });
    }
    return found;
  }
}
