/** Decides which states of a graph can still be won, and finds choices that lead from one that can to one that cannot. */
import type { Meter, Work } from "../search/meter.js";
import { ILLEGAL, type StateGraph, WON } from "./state-graph.js";

/** A list of choices from the first state, last one first. */
export interface Trail {
  readonly state: number;
  readonly choice: number;
  readonly before: Trail | undefined;
}

/** Answers in place of the search over regions, for the state at the end of a trail. */
export type Oracle = (trail: Trail) => Work<boolean>;

const [ALIVE, DEAD] = [1, 2];
/** A state with more choices than this tries them as they come, since each costs a flood to rank. */
const MOST_RANKED = 64;
const [STATE_BYTES, CHOICE_BYTES] = [160, 16];

interface Options {
  readonly choices: number[];
  /** For the first choices, where each leads. */
  readonly leadsTo: number[];
}

export class Explorer {
  readonly start: Trail;
  private readonly options: Options[] = [];
  /** By state, beginning with the first. */
  private readonly fates = [0];
  private readonly promises = [0];
  /** By vertex: how many prices lie between it and the nearest exit. */
  private readonly remoteness: number[];

  constructor(
    readonly graph: StateGraph,
    private readonly meter: Meter,
    private readonly oracle?: Oracle,
    like?: Explorer,
  ) {
    this.start = { state: graph.first, choice: -1, before: undefined };
    this.remoteness = like?.remoteness ?? measureRemoteness(graph);
  }

  /** The most promising first, where they are few. */
  private optionsOf(state: number): Options {
    if (this.options[state] !== undefined) return this.options[state];
    const choices = this.graph.choicesOf(state);
    this.meter.reserve(STATE_BYTES + choices.length * CHOICE_BYTES);
    let options: Options = { choices, leadsTo: [] };
    if (choices.length <= MOST_RANKED && this.oracle === undefined) {
      const ranked = choices.map((choice) => ({ choice, next: this.follow(state, choice) }));
      const promiseOf = (next: number): number => (next === WON ? 1e9 : next === ILLEGAL ? -1e9 : this.promises[next]);
      ranked.sort((a, b) => promiseOf(b.next) - promiseOf(a.next));
      options = { choices: ranked.map(({ choice }) => choice), leadsTo: ranked.map(({ next }) => next) };
    }
    while (this.options.length < state) this.options.push(undefined as unknown as Options);
    this.options[state] = options;
    return options;
  }

  private follow(state: number, choice: number): number {
    const { graph } = this;
    const next = graph.after(state, choice);
    while (this.promises.length <= next) {
      const { stage, uncollected, counters } = graph.regions.model.parts;
      const { words } = graph.situation;
      let nearest = 1e6;
      for (const vertex of graph.within) nearest = Math.min(nearest, this.remoteness[vertex]);
      const held = counters.fuels.reduce((sum, fuel) => sum + fuel.read(words), 0);
      this.promises.push(
        held - nearest + 2 * (stage.read(words) - uncollected.read(words)) + graph.within.length / 1e3,
      );
      this.fates.push(0);
    }
    return next;
  }

  private step(trail: Trail, index: number): Trail {
    const { choices, leadsTo } = this.optionsOf(trail.state);
    return { state: leadsTo[index] ?? this.follow(trail.state, choices[index]), choice: choices[index], before: trail };
  }

  private *pause(): Work<void> {
    if (this.meter.isDue() || this.meter.allowance(1) === 0) yield;
  }

  /**
   * Whether the state at the end of a trail can be won; undefined once the meter's effort passes `giveUpAt`. If a
   * depth-first search meets no win, none of the states that it saw can be won either.
   */
  *canWin(from: Trail, giveUpAt = Infinity): Work<boolean | undefined> {
    const { fates, meter } = this;
    if (from.state < 0) return from.state === WON;
    if (fates[from.state] === 0 && this.oracle !== undefined)
      fates[from.state] = (yield* this.oracle(from)) ? ALIVE : DEAD;
    if (fates[from.state] !== 0) return fates[from.state] === ALIVE;
    const seen = new Set([from.state]);
    const stack = [{ trail: from, tried: 0 }];
    while (stack.length > 0) {
      const top = stack[stack.length - 1];
      if (top.tried === this.optionsOf(top.trail.state).choices.length) {
        stack.pop();
        continue;
      }
      const next = this.step(top.trail, top.tried++);
      if (next.state === WON || fates[next.state] === ALIVE) {
        for (const { trail } of stack) fates[trail.state] = ALIVE;
        return true;
      }
      meter.effort += 8;
      if (next.state === ILLEGAL || fates[next.state] === DEAD || seen.has(next.state)) continue;
      seen.add(next.state);
      stack.push({ trail: next, tried: 0 });
      if (meter.effort > giveUpAt) return undefined;
      yield* this.pause();
    }
    for (const state of seen) fates[state] = DEAD;
    return false;
  }

  /**
   * Finds a fatal choice, in a state that can be won, that `isWanted` accepts. Going deep along the least
   * promising choices meets a trap soonest; going wide meets the one with the fewest choices before it.
   */
  *findTrap(order: "deep" | "wide", isWanted: (trap: Trail) => boolean, giveUpAt = Infinity): Work<Trail | undefined> {
    const { meter } = this;
    const seen = new Set([this.start.state]);
    const open = this.start.state < 0 ? [] : [{ trail: this.start, tried: 0 }];
    for (let first = 0; first < open.length && meter.effort <= giveUpAt; ) {
      const current = open[order === "deep" ? open.length - 1 : first];
      const { length } = this.optionsOf(current.trail.state).choices;
      if (current.tried === length) {
        if (order === "deep") open.pop();
        else first++;
        continue;
      }
      const next = this.step(current.trail, length - ++current.tried);
      meter.effort += 8;
      if (next.state < 0 || seen.has(next.state)) continue;
      const isAlive = yield* this.canWin(next, giveUpAt);
      if (isAlive === false && isWanted(next)) return next;
      if (isAlive) {
        seen.add(next.state);
        open.push({ trail: next, tried: 0 });
      }
      yield* this.pause();
    }
    return undefined;
  }

  /** Visits states until `isEnough` says so. True if it visited them all. */
  *wander(isEnough: () => boolean): Work<boolean> {
    const seen = new Set([this.start.state]);
    for (const stack = [{ trail: this.start, tried: 0 }]; stack.length > 0; ) {
      const top = stack[stack.length - 1];
      if (isEnough()) return false;
      if (top.tried === this.optionsOf(top.trail.state).choices.length) stack.pop();
      else {
        const next = this.step(top.trail, top.tried++);
        if (next.state >= 0 && !seen.has(next.state)) stack.push({ trail: next, tried: 0 });
        seen.add(next.state);
      }
      yield* this.pause();
    }
    return true;
  }
}

/** Only a guide for the order of the search, so it takes every move as two-way. */
function measureRemoteness({ regions: { sites, edges } }: StateGraph): number[] {
  const remoteness: number[] = sites.map((site) => (site.isExit ? 0 : 1e6));
  let layer = [...sites.keys()].filter((vertex) => sites[vertex].isExit);
  for (let distance = 0; layer.length > 0; distance++) {
    const behindPrices: number[] = [];
    for (const vertex of layer) {
      for (const other of edges[vertex]) {
        if (remoteness[other] < 1e6) continue;
        const isPriced = sites[other].firstPrice.length > 0;
        remoteness[other] = distance + +isPriced;
        (isPriced ? behindPrices : layer).push(other);
      }
    }
    layer = behindPrices;
  }
  return remoteness;
}
