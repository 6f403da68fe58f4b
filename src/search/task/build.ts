/** Task → Model. */

import { BARE, Entry, entryFor } from "../../game/entry.js";
import type { Purpose } from "../../game/setup.js";
import { Setup } from "../../game/setup.js";
import { type CellSet, Counter } from "../../game/state.js";
import { type Task, uncollectedIn } from "../../game/task.js";
import { addTo } from "../../level/lists.js";
import type { Tile } from "../../level/tile.js";
import { inStretches, type Meter, type Work } from "../scheduler/meter.js";
import { threshold } from "../scheduler/threshold.js";
import { Branches } from "./branches.js";
import { Counters } from "./counters.js";
import { type Draft, type Drafts, isGate, readDrafts } from "./drafts.js";
import { DROPPED, Model, PLAIN } from "./model.js";
import { MoveGrid } from "./moves.js";
import { kindAt, type Passability, passabilityOf, readPassability, SOLID, writtenItems } from "./passability.js";
import { Relevance } from "./relevance.js";

/** More gates of one kind than this are a patch. */
export const PATCH_CELLS = threshold("patch cells", 48, [0, 1, 3, 1000]);
const MOST_NODES = threshold("points of interest", 320, [0, 3, 8]);

interface Pruned {
  readonly model: Model;
  readonly branches: Branches;
  /** The ranks of the cells that are kept, rising. */
  readonly kept: Int32Array;
}

const MOST_PATCHES = threshold("patches", 30, [1]);
/** Locks are a patch once they are this share of the map. */
const DENSE = threshold("share of the map that makes locks a patch", 0.05, [0, 1]);
const ENTRY_BYTES = 300;
const CELLS_PER_PAUSE = 32_768;

function* begin(setup: Setup, meter: Meter): Work<{ passability: Passability; grid: MoveGrid; drafts: Drafts }> {
  const { task, hooks } = setup;
  const passability = hooks.length === 0 ? passabilityOf(task) : readPassability(task, writtenItems(setup));
  const stranded = kindAt(task, passability, task.start) === SOLID ? task.start : -1;
  const grid = new MoveGrid(task.board, passability, stranded, meter);
  yield* grid.readTraits();
  yield* grid.linkAll();
  return { passability, grid, drafts: yield* readDrafts(task, passability, meter) };
}

/** Keeps every cell, and leaves out only the items and flags that nothing reads. */
export function* buildModel(task: Task, purpose: Purpose, meter: Meter): Work<Model> {
  const setup = new Setup(task, purpose);
  const { passability, grid, drafts } = yield* begin(setup, meter);
  const relevance = new Relevance(setup, drafts, meter);
  relevance.keepAll();
  const builder = new Builder(setup, passability, drafts, relevance, false, meter);
  const { at } = drafts;
  yield* inStretches(at.length, CELLS_PER_PAUSE, CELLS_PER_PAUSE, (from, to) => builder.placeAll(from, to));
  return builder.finish(grid, at);
}

/** For a level without hooks: keeps only what can matter to a best route, and numbers the points of interest. */
export function* buildPrunedModel(task: Task, meter: Meter): Work<Pruned> {
  const setup = new Setup(task, "route");
  const { passability, grid, drafts } = yield* begin(setup, meter);
  const branches = new Branches(grid, meter);
  yield* branches.explore(task.start);
  const relevance = new Relevance(setup, drafts, meter);
  const kept = yield* relevance.prune(branches);
  const builder = new Builder(setup, passability, drafts, relevance, true, meter);
  meter.reserve(task.board.size * 4);
  const entryIds = new Int32Array(task.board.size);
  yield* inStretches(kept.length, CELLS_PER_PAUSE, CELLS_PER_PAUSE, (from, to) =>
    builder.placeSome(branches.cells, kept.subarray(from, to), entryIds),
  );
  return { model: builder.finish(grid, entryIds), branches, kept };
}

class Builder {
  private readonly counters: Counters;
  private readonly stage: Counter;
  private readonly collected: Counter;
  private readonly groupFlags = new Map<string, Counter>();
  /** Walls that are not noted as a first entry. */
  private broken: CellSet | undefined;
  private holes: CellSet | undefined;
  private readonly entries = [Object.assign(new Entry(), { isSolid: true }), BARE];
  private readonly patches: Entry[] = [];
  private readonly nodeCells: number[] = [];
  private readonly flaggedCells: number[] = [];
  private readonly pickups = new Map<Counter, number[]>();
  private readonly hasNodes: boolean;
  /** By draft: its entry with a stand-in for any flag of a cell's own, and the id that all its cells share, or -1. */
  private readonly patterns: (Entry | undefined)[];
  private readonly sharedIds: Int32Array;

  constructor(
    private readonly setup: Setup,
    passability: Passability,
    private readonly drafts: Drafts,
    private readonly relevance: Relevance,
    isPruned: boolean,
    private readonly meter: Meter,
  ) {
    this.counters = new Counters(setup, passability.breaksLeft, drafts, relevance);
    this.stage = setup.layout.place(new Counter(drafts.stops.length));
    this.collected = setup.layout.place(new Counter(uncollectedIn(setup.task)));
    this.patterns = drafts.list.map((draft, id) => (relevance.counts[id] > 0 ? this.patternOf(draft) : undefined));
    this.hasNodes = this.choosePatches() && isPruned;
    this.sharedIds = Int32Array.from(this.patterns, (pattern, id) => {
      if (pattern === undefined) return relevance.counts[id] > 0 ? PLAIN : DROPPED;
      const hasOwnFlag = pattern.flag !== undefined && !pattern.isGrouped;
      const isOwn = hasOwnFlag || pattern.collected !== undefined || (this.hasNodes && pattern.patch < 0);
      return isOwn ? -1 : this.entries.push(pattern) - 1;
    });
  }

  /** Replaces the draft of each cell by the id of its entry. */
  placeAll(from: number, to: number): void {
    const { at } = this.drafts;
    for (let cell = from; cell < to; cell++) at[cell] = this.idFor(cell);
  }

  placeSome(cells: Int32Array, ranks: Int32Array, entryIds: Int32Array): void {
    for (let index = 0; index < ranks.length; index++) entryIds[cells[ranks[index]]] = this.idFor(cells[ranks[index]]);
  }

  private idFor(cell: number): number {
    const id = this.sharedIds[this.drafts.at[cell]];
    return id >= 0 ? id : this.addEntry(cell);
  }

  private addEntry(cell: number): number {
    this.meter.reserve(ENTRY_BYTES);
    const entry = (this.patterns[this.drafts.at[cell]] as Entry).clone();
    if (entry.flag !== undefined && !entry.isGrouped) {
      entry.flag = this.setup.layout.place(new Counter(1));
      for (const form of entry.later) form.flag &&= entry.flag;
      this.flaggedCells.push(cell);
    }
    if (this.hasNodes && entry.patch < 0) entry.node = this.nodeCells.push(cell) - 1;
    if (entry.collected !== undefined) addTo(this.pickups, entry.flag as Counter, cell);
    return this.entries.push(entry) - 1;
  }

  finish(grid: MoveGrid, entryIds: Int32Array): Model {
    const { setup, counters, entries, nodeCells, flaggedCells, patches, pickups, stage, collected } = this;
    const isKept = (cell: number): boolean => entryIds[cell] !== DROPPED;
    const stops = this.drafts.stops.map((cells) => cells.filter(isKept));
    const exits = [...setup.task.goal.exits].filter(isKept);
    // biome-ignore format: one line for each kind of part
    return new Model({
      setup, grid, entryIds, entries,
      counters, stage, collected, flaggedCells, broken: this.broken, holes: this.holes,
      nodeCells, patches, pickups, stops, exits,
    });
  }

  /** Undefined if a draft's cells do nothing. */
  private patternOf(draft: Draft): Entry | undefined {
    const { counters, relevance, setup } = this;
    const { tile, isFresh, stands, mustCollect, stages, isExit, isLanding } = draft;
    const entry = entryFor(tile, counters.byItem, isGate(draft));
    entry.isSolid = draft.kind === SOLID;
    entry.isExit = isExit;
    entry.isLanding = isLanding;
    entry.isGrouped = isFresh && relevance.groups.has(tile.group);
    if (stages.length > 0) entry.stops = stages.map((count) => ({ counter: this.stage, count }));
    if (mustCollect) entry.collected = this.collected;
    if (!isFresh) {
      entry.gives = [];
      entry.firstPrice = entry.toll;
    }
    // A break is one more part of the first price, unless a group or a hook could tell the two apart.
    const isBreakPriced = stands && !entry.isGrouped && setup.hooks.length === 0;
    if (isBreakPriced) entry.firstPrice = [...entry.firstPrice, { counter: counters.breaks, count: 1 }];
    else if (stands) entry.barrier = { broken: this.brokenSet(), breaks: counters.breaks };
    const isPriced = isBreakPriced || (isGate(draft) && isFresh && tile.spends.length > 0);
    const isCounted = entry.gives.some(({ counter, count }) => counter.falls || count < counter.most);
    if (entry.isGrouped) entry.flag = this.groupFlag(tile.group as string);
    else if (isPriced || isCounted || mustCollect) entry.flag = new Counter(1);
    entry.isAlwaysNoted = entry.isGrouped || mustCollect || entry.gives.some(({ counter }) => counter.falls);
    const servesGoal = mustCollect || isExit || stages.length > 0;
    const acts = servesGoal || isLanding || tile.jump >= 0 || entry.toggles !== undefined || entry.gives.length > 0;
    entry.isLock = isPriced && !acts && !entry.isGrouped && entry.firstPrice.every(({ counter }) => !counter.mayHurt);
    if (tile.forms.length > 1) {
      entry.isSolid = tile.isSolid;
      entry.isLock = false;
      entry.later = tile.forms.slice(1).map((form) => this.laterForm(entry, form, draft));
    }
    return acts || entry.mayRefuse || entry.flag !== undefined || tile.forms.length > 1 ? entry : undefined;
  }

  private laterForm(first: Entry, form: Tile, { tile, isBroken }: Draft): Entry {
    const entry = tile.isOverlaid ? first.clone() : new Entry();
    entry.isSolid = form.isSolid;
    entry.barrier =
      form.isBarrier && !isBroken ? { broken: this.brokenSet(), breaks: this.counters.breaks } : undefined;
    if (!this.setup.task.goal.isOwn) {
      entry.isExit = first.isExit;
      entry.stops = first.stops;
    }
    return entry;
  }

  private brokenSet(): CellSet {
    const { layout, hooks, board } = this.setup;
    const isGroupedWall = ({ isBarrier, group }: Tile): boolean => isBarrier && group !== undefined;
    this.broken ??= hooks.length > 0 ? layout.list() : layout.set(board.cellsWith(isGroupedWall));
    return this.broken;
  }

  private groupFlag(group: string): Counter {
    if (!this.groupFlags.has(group)) this.groupFlags.set(group, this.setup.layout.place(new Counter(1)));
    return this.groupFlags.get(group) as Counter;
  }

  /** The most numerous kinds become patches, until few enough nodes are left. False if that cannot be. */
  private choosePatches(): boolean {
    const { patterns, patches } = this;
    const { counts } = this.relevance;
    const keptCount = counts.reduce((sum, count) => sum + count, 0);
    const ids = [...patterns.keys()].filter((id) => patterns[id] !== undefined).sort((a, b) => counts[b] - counts[a]);
    let nodes = ids.reduce((sum, id) => sum + counts[id], 0);
    for (const id of ids) {
      const entry = patterns[id] as Entry;
      const isWide = entry.isLock ? counts[id] > keptCount * DENSE.value : entry.isPureGate;
      const isPatch = counts[id] > PATCH_CELLS.value && (isWide || nodes > MOST_NODES.value);
      if (!isPatch || entry.isLanding || entry.jump >= 0 || patches.length === MOST_PATCHES.value) continue;
      entry.patch = patches.push(entry) - 1;
      nodes -= counts[id];
      if (!entry.isLock) continue;
      entry.flag = undefined;
      this.holes ??= this.setup.layout.list(true);
      entry.entered = this.holes;
    }
    return nodes <= MOST_NODES.value;
  }
}
