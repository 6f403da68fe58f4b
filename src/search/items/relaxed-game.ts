/** The game in which nothing is paid away and nothing is forbidden. One flood finds all that it can reach. */
import type { Work } from "../meter.js";
import type { Model } from "../model/model.js";
import type { Amount, Site } from "../model/site.js";
import type { Counter } from "../model/situation.js";
import type { Walker } from "./walks.js";

export class RelaxedGame {
  private readonly held = new Map<Counter, number>();
  private gains = 0;
  /** Items that a field gives are taken to be there from the start. */
  private readonly plentiful: Set<Counter>;

  constructor(
    private readonly model: Model,
    private readonly walker: Walker,
  ) {
    const given = model.parts.fields.flatMap(({ gives, toggles }) => [...gives.map(({ counter }) => counter), toggles]);
    this.plentiful = new Set(given.filter((counter) => counter !== undefined));
  }

  isPlentiful(counter: Counter): boolean {
    return this.plentiful.has(counter);
  }

  /** The nodes that can be entered, or stood on at the start, if some items are never found. */
  *play(withheld: readonly Counter[]): Work<Uint8Array> {
    const { model, walker } = this;
    const { nodeCells } = model;
    const [reached, stood] = [new Uint8Array(nodeCells.length), new Uint8Array(nodeCells.length)];
    const first = model.siteOf(model.parts.start).node;
    const standing = [first];
    const isKnocked = new Uint8Array(nodeCells.length);
    let knocked: number[] = [];
    this.held.clear();
    stood[first] = 1;
    const enter = (node: number): boolean => {
      const site = model.siteOf(nodeCells[node]);
      if (!this.admits(site)) return false;
      if (reached[node] === 0) this.receive(site, withheld);
      reached[node] = 1;
      return true;
    };
    const isRefused = (node: number): boolean => {
      const { teleport } = model.siteOf(nodeCells[node]);
      const landing = teleport < 0 ? node : model.siteOf(teleport).node;
      if (landing < 0) return false;
      if (!enter(node) || !enter(landing)) return true;
      if (stood[landing] === 0) standing.push(landing);
      stood[landing] = 1;
      return false;
    };
    for (let [next, open, before] = [0, -1, -1]; ; ) {
      const nowOpen = model.parts.fields.reduce((bits, site, field) => bits | (+this.admits(site) << field), 0);
      if (nowOpen !== open) [next, open] = [0, nowOpen];
      const graph = walker.graphFor(open);
      if (next === standing.length && before === this.gains) break;
      for (before = this.gains; next < standing.length; next++) {
        const node = standing[next];
        for (const other of (graph.fromNodes[node] ?? (yield* walker.measure(graph, nodeCells[node]))).nodes) {
          if (isKnocked[other] === 0) knocked.push(other);
          isKnocked[other] = 1;
        }
      }
      knocked = knocked.filter(isRefused);
    }
    reached[first] = 1;
    return reached;
  }

  private covers(amounts: readonly Amount[]): boolean {
    for (const { counter, count } of amounts) {
      if (counter.initial + (this.held.get(counter) ?? 0) < count && !this.plentiful.has(counter)) return false;
    }
    return true;
  }

  /** Another cell of a group may pay for this one. */
  private admits(site: Site): boolean {
    return this.covers(site.needs) && this.covers(site.isGrouped ? site.toll : site.firstPrice);
  }

  private receive({ gives, toggles }: Site, withheld: readonly Counter[]): void {
    for (const { counter, count } of toggles === undefined ? gives : [...gives, { counter: toggles, count: 1 }]) {
      if (!withheld.includes(counter)) this.held.set(counter, (this.held.get(counter) ?? 0) + count);
      this.gains++;
    }
  }
}
