/**
 * The states of a game, where moving about among places that lead back to each other is no change of state.
 *
 * Idea. A state is a situation and the set of vertices that the walker can go to and fro between without changing it.
 * A *choice* is a vertex whose entry changes the situation or cannot be undone.
 *
 * The eager shortcut. Where every move can be undone and holding more never hurts, free pickups and checkpoints are
 * taken at once, and only paying is a choice. That is exact because such a state and the one with its pickups taken can
 * be won alike, and the same locks can be opened from both. `isEager` lists what it needs.
 */
import { addTo } from "../level/lists.js";
import type { Meter } from "../search/meter.js";
import { EFFECT, type Model, REFUSED } from "../search/model/model.js";
import type { Site } from "../search/model/site.js";
import type { Counter, Situation } from "../search/model/situation.js";
import { WordTable } from "../search/tables/word-table.js";
import type { Regions } from "./regions.js";

/** In place of a state. Under the eager shortcut, `WON` is any state from which the win is free. */
export const [WON, ILLEGAL] = [-1, -2];

/** One-way tiles, teleporters, toggles, tolls, `forbids`, and an item that is both needed and spent each rule it out. */
export function isEager(model: Model, { sites, cells }: Regions): boolean {
  const { grid, parts } = model;
  const first = model.siteOf(parts.start);
  const tileOfGroup = new Map<Counter | undefined, number>();
  const isLikeItsGroup = (site: Site, vertex: number): boolean => {
    if (!tileOfGroup.has(site.entry)) tileOfGroup.set(site.entry, grid.board.cells[cells[vertex]]);
    return site.wall === undefined && tileOfGroup.get(site.entry) === grid.board.cells[cells[vertex]];
  };
  const isTame = (site: Site, vertex: number): boolean =>
    site.teleport < 0 &&
    site.toggles === undefined &&
    site.toll.length + site.forbids.length === 0 &&
    site.needs.every(({ counter }) => !counter.falls) &&
    (!site.isGrouped || isLikeItsGroup(site, vertex));
  const canReturn = first.needs.length + first.gives.length + first.stages.length === 0 && first.entry === undefined;
  return grid.into === grid.out && canReturn && sites.every(isTame);
}

export interface Variant {
  /** By vertex: 1 if it may not be entered. */
  readonly banned?: Uint8Array;
  /** Plays on past every win. */
  readonly ignoresGoal?: boolean;
}

export class StateGraph {
  readonly first: number;
  /** By vertex: 1 if some state so far can enter it. */
  readonly seen: Uint8Array;
  /** The vertices at which the walker can be in the state that was last looked at. */
  readonly within: number[] = [];
  readonly situation: Situation;
  private readonly model: Model;
  private readonly states: WordTable;
  private choices: number[] = [];
  private readonly marks: Int32Array;
  private run = 0;

  constructor(
    readonly regions: Regions,
    readonly eager: boolean,
    private readonly variant: Variant,
    private readonly meter: Meter,
  ) {
    const { model } = regions;
    meter.reserve(regions.cells.length * 5);
    this.model = model;
    this.states = new WordTable(meter);
    this.seen = new Uint8Array(regions.cells.length);
    this.marks = new Int32Array(regions.cells.length);
    this.situation = model.parts.layout.first();
    this.first = this.settle(regions.vertexOf(model.parts.start));
  }

  choicesOf(state: number): number[] {
    this.look(this.load(state));
    return this.choices;
  }

  /** The state after a choice, `WON` or `ILLEGAL`. */
  after(state: number, choice: number): number {
    this.load(state);
    const cell = this.model.move(this.regions.cells[choice], this.situation, false);
    if (cell < 0) return ILLEGAL;
    this.seen[choice] = 1;
    return this.settle(this.regions.vertexOf(cell));
  }

  /** Returns the state's vertex, which is kept after the situation's words. */
  private load(state: number): number {
    const { situation, states } = this;
    situation.resize(states.lengthOf(state));
    states.copy(state, situation.words, 0);
    return situation.words[--situation.length];
  }

  private settle(vertex: number): number {
    const { situation, within } = this;
    this.seen[vertex] = 1;
    if (this.wins(vertex) || this.look(vertex)) return WON;
    let least = vertex;
    for (let index = 0; index < within.length; index++) if (within[index] < least) least = within[index];
    situation.resize(situation.length + 1);
    situation.words[situation.length - 1] = least;
    this.meter.states++;
    return this.states.idOf(situation.words, 0, situation.length--);
  }

  private wins(vertex: number): boolean {
    return !this.variant.ignoresGoal && this.model.isWon(this.regions.cells[vertex], this.situation);
  }

  /** Fills `within` and `choices`. True if the win is free. */
  private look(vertex: number): boolean {
    this.run += 3;
    this.choices = [];
    this.within.length = 0;
    if (this.eager) return this.lookEagerly(vertex);
    this.lookBothWays(vertex);
    return false;
  }

  private lookEagerly(start: number): boolean {
    const { model, marks, run, within, situation, seen } = this;
    const { edges, sites, cells } = this.regions;
    const { banned } = this.variant;
    const { stage } = model.parts;
    let waiting: number[] = [];
    const stops: number[] = [];
    let exit = sites[start].isExit ? start : -1;
    let gained = true;
    const knock = (vertex: number): void => {
      const site = sites[vertex];
      const outcome = model.outcome(site, cells[vertex], situation);
      if (outcome === REFUSED || (outcome === EFFECT && model.hasPrice(site, cells[vertex], situation))) {
        waiting.push(vertex);
        return;
      }
      if (outcome === EFFECT) model.apply(site, cells[vertex], situation, false);
      gained ||= outcome === EFFECT;
      if (site.isExit) exit = vertex;
      if (site.stages.length > 0) stops.push(vertex);
      seen[vertex] = 1;
      within.push(vertex);
    };
    marks[start] = run;
    within.push(start);
    if (sites[start].stages.length > 0) stops.push(start);
    for (let next = 0; gained || next < within.length; ) {
      for (; next < within.length; next++) {
        const around = edges[within[next]];
        for (let edge = 0; edge < around.length; edge++) {
          if (marks[around[edge]] === run || banned?.[around[edge]] === 1) continue;
          marks[around[edge]] = run;
          knock(around[edge]);
        }
      }
      const refused = gained ? waiting : [];
      if (gained) waiting = [];
      gained = false;
      for (const vertex of refused) knock(vertex);
      while (stops.some((vertex) => sites[vertex].stages.includes(stage.read(situation.words))))
        stage.add(situation.words, 1);
      this.meter.effort += (within.length + refused.length) * 2;
    }
    this.choices = waiting.filter((vertex) => model.outcome(sites[vertex], cells[vertex], situation) === EFFECT);
    return this.wins(exit < 0 ? start : exit);
  }

  /** Floods forward over moves that change nothing, and then back to find the vertices that lead to the first again. */
  private lookBothWays(start: number): void {
    const { model, marks, run, within, situation, regions } = this;
    const { edges, sites, cells } = regions;
    const isDone = !this.variant.ignoresGoal && model.isDone(situation);
    const reached = [start];
    const sources = new Map<number, number[]>();
    // For each legal move from a reached vertex: that vertex, the one entered, and where it lands or -1 if it has an effect.
    const moves: number[] = [];
    marks[start] = run;
    for (const from of reached) {
      for (const entered of edges[from]) {
        const landing = regions.landingOf(entered);
        if (landing < 0 || this.variant.banned?.[entered] === 1 || this.variant.banned?.[landing] === 1) continue;
        const outcome = model.foresee(sites[entered], cells[entered], situation);
        if (outcome === REFUSED) continue;
        const acts = outcome === EFFECT || (isDone && sites[landing].isExit);
        moves.push(from, entered, acts ? -1 : landing);
        if (acts) continue;
        this.seen[entered] = this.seen[landing] = 1;
        addTo(sources, landing, from);
        if (marks[landing] < run && regions.mayReturn(start, landing)) reached.push(landing);
        marks[landing] = run;
      }
    }
    marks[start] = run + 1;
    within.push(start);
    for (const vertex of within) {
      for (const source of sources.get(vertex) ?? []) {
        if (marks[source] === run) within.push(source);
        marks[source] = run + 1;
      }
    }
    const choices = new Set<number>();
    for (let at = 0; at < moves.length; at += 3) {
      if (marks[moves[at]] > run && (moves[at + 2] < 0 || marks[moves[at + 2]] === run)) choices.add(moves[at + 1]);
    }
    this.choices = [...choices];
    this.meter.effort += 20 + moves.length * 3;
  }
}
