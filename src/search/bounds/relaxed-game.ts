/** The game in which nothing is paid away and nothing is forbidden. One flood finds all that it can reach. */

import type { Entry } from "../../game/entry.js";
import type { Amount, Counter } from "../../game/state.js";
import type { Work } from "../scheduler/meter.js";
import type { Model } from "../task/model.js";
import type { Walker } from "./walks.js";

export class RelaxedGame {
  private readonly held = new Map<Counter, number>();
  private gains = 0;
  private cap: Amount | undefined;
  /** Items that a patch gives are taken to be there from the start. */
  private readonly plentiful: Set<Counter>;

  constructor(
    private readonly model: Model,
    private readonly walker: Walker,
  ) {
    const given = model.parts.patches.flatMap(({ gives, toggles }) => [
      ...gives.map(({ counter }) => counter),
      toggles,
    ]);
    this.plentiful = new Set(given.filter((counter) => counter !== undefined));
  }

  isPlentiful(counter: Counter): boolean {
    return this.plentiful.has(counter);
  }

  /** The nodes that can be entered, or stood on at the start, if some items are never found, and of one only so much. */
  *play(withheld: readonly Counter[], cap?: Amount): Work<Uint8Array> {
    const { model, walker } = this;
    const { nodeCells } = model;
    const reached = new Uint8Array(nodeCells.length);
    const stood = new Uint8Array(nodeCells.length);
    const first = model.entryAt(model.task.start).node;
    const standing = [first];
    const isKnocked = new Uint8Array(nodeCells.length);
    let knocked: number[] = [];
    this.held.clear();
    this.cap = cap;
    stood[first] = 1;
    const enter = (node: number): boolean => {
      const entry = model.entryAt(nodeCells[node]);
      if (!this.admits(entry)) return false;
      if (reached[node] === 0) this.receive(entry, withheld);
      reached[node] = 1;
      return true;
    };
    const isRefused = (node: number): boolean => {
      const { jump } = model.entryAt(nodeCells[node]);
      const landing = jump < 0 ? node : model.entryAt(jump).node;
      if (landing < 0) return false;
      if (!enter(node) || !enter(landing)) return true;
      if (stood[landing] === 0) standing.push(landing);
      stood[landing] = 1;
      return false;
    };
    let next = 0;
    let open = -1;
    for (let before = -1; ; ) {
      const nowOpen = model.parts.patches.reduce((bits, entry, patch) => bits | (+this.admits(entry) << patch), 0);
      if (nowOpen !== open) next = 0;
      open = nowOpen;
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
      if (counter === this.cap?.counter && count > this.cap.count) return false;
      if (counter.initial + (this.held.get(counter) ?? 0) < count && !this.plentiful.has(counter)) return false;
    }
    return true;
  }

  /** Another cell of a group may pay for this one. */
  private admits(entry: Entry): boolean {
    return this.covers(entry.needs) && this.covers(entry.isGrouped ? entry.toll : entry.firstPrice);
  }

  private receive({ gives, toggles }: Entry, withheld: readonly Counter[]): void {
    for (const { counter, count } of toggles === undefined ? gives : [...gives, { counter: toggles, count: 1 }]) {
      if (!withheld.includes(counter)) this.held.set(counter, (this.held.get(counter) ?? 0) + count);
      this.gains++;
    }
  }
}
