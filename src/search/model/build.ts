/** Task → Model. */
import { addTo } from "../../level/lists.js";
import type { Task } from "../../level/task.js";
import { Feature, GATE } from "../../level/tile.js";
import { MoveGrid } from "../grid/moves.js";
import type { Meter, Work } from "../meter.js";
import { allocate } from "../tables/arrays.js";
import { kindAt, SOLID, type Terrain } from "../terrain.js";
import { Branches } from "./branches.js";
import { Counters } from "./counters.js";
import { type Draft, type Drafts, readDrafts } from "./drafts.js";
import { DROPPED, Model, PLAIN } from "./model.js";
import { Relevance } from "./relevance.js";
import { Site } from "./site.js";
import { Counter, Layout } from "./situation.js";

/** These change only the speed. Tests shrink them, to reach every path of the code on small levels. */
export interface Tuning {
  /** More gates of one kind than this are a field. */
  readonly fieldCells: number;
  readonly mostNodes: number;
}

export const USUAL_TUNING: Tuning = { fieldCells: 48, mostNodes: 320 };

/** Listed by name, so that a rule that is added later falls to the exhaustive kernel. */
// biome-ignore format: one line for each kind of rule
export const MODEL_FEATURES =
  Feature.wall | Feature.cost | Feature.oneWay | Feature.teleport |
  Feature.start | Feature.exit | Feature.checkpoint |
  GATE | Feature.gives | Feature.toggles | Feature.group;

export interface Built {
  readonly model: Model;
  readonly branches: Branches;
  readonly relevance: Relevance;
}

const MOST_FIELDS = 30;
/** Locks are a field once they are this share of the map. */
const DENSE = 0.05;
const SITE_BYTES = 250;

/** Undefined if a count is too large to pack. With `prunes`, only what can matter to a best route is kept. */
export function* buildModel(
  task: Task,
  terrain: Terrain,
  prunes: boolean,
  tuning: Tuning,
  meter: Meter,
): Work<Built | undefined> {
  const stranded = kindAt(task, terrain, task.start) === SOLID ? task.start : -1;
  const grid = new MoveGrid(task.board, terrain, stranded, meter);
  yield* grid.readTraits();
  yield* grid.linkAll();
  const drafts = yield* readDrafts(task, terrain, meter);
  const branches = new Branches(grid, meter);
  yield* branches.explore(task.start);
  const relevance = new Relevance(drafts, branches, meter);
  yield* relevance.settle(prunes);
  const builder = new Builder(task, terrain, drafts, relevance, meter);
  return builder.counters.fit
    ? { model: yield* builder.build(grid, branches, tuning), branches, relevance }
    : undefined;
}

class Builder {
  private readonly layout = new Layout();
  readonly counters: Counters;
  private readonly groupFlags = new Map<string, Counter>();

  constructor(
    private readonly task: Task,
    terrain: Terrain,
    private readonly drafts: Drafts,
    private readonly relevance: Relevance,
    private readonly meter: Meter,
  ) {
    this.counters = new Counters(task, terrain.breaksLeft, drafts, relevance, this.layout);
  }

  *build(grid: MoveGrid, branches: Branches, tuning: Tuning): Work<Model> {
    const { task, drafts, relevance, layout, counters, meter } = this;
    const patterns = drafts.list.map((draft, id) => (relevance.counts[id] > 0 ? this.patternOf(draft) : undefined));
    const { fields, hasNodes } = this.chooseFields(patterns, tuning);
    const sites = [new Site(), new Site()];
    const siteAt = allocate(Int32Array, task.board.size, meter);
    const nodeCells: number[] = [];
    const pickups = new Map<Counter, number[]>();
    // By draft: the site that all its cells share, or 0 where each needs its own.
    const shared = patterns.map((pattern) => {
      if (pattern === undefined) return PLAIN;
      const hasOwnFlag = pattern.wall !== undefined || (pattern.entry !== undefined && !pattern.isGrouped);
      return hasOwnFlag || pattern.mustCollect || (hasNodes && pattern.field < 0) ? 0 : sites.push(pattern) - 1;
    });
    const addSite = (cell: number): number => {
      meter.reserve(SITE_BYTES);
      const site = Object.assign(new Site(), patterns[drafts.at[cell]]);
      if (site.entry !== undefined && !site.isGrouped) site.entry = layout.place(new Counter(1));
      if (site.wall !== undefined) site.wall = layout.place(new Counter(1));
      if (hasNodes && site.field < 0) site.node = nodeCells.push(cell) - 1;
      if (site.mustCollect) addTo(pickups, site.entry as Counter, cell);
      return sites.push(site) - 1;
    };
    for (let from = 0; from < relevance.keptCount; from += 8192) {
      if (from > 0) yield;
      for (let index = from; index < Math.min(relevance.keptCount, from + 8192); index++) {
        const cell = branches.cells[relevance.kept[index]];
        siteAt[cell] = shared[drafts.at[cell]] || addSite(cell);
      }
    }
    const isKept = (cell: number): boolean => siteAt[cell] !== DROPPED;
    const { uncollected } = task.progress;
    // The walker may stand on a cell that it could never enter again.
    if (!grid.isPassable(task.start)) sites[siteAt[task.start]].needs = [{ counter: new Counter(0), count: 1 }];
    return new Model({
      grid,
      start: task.start,
      layout,
      counters,
      siteAt,
      sites,
      nodeCells,
      fields,
      pickups,
      stops: drafts.stops.map((cells) => cells.filter(isKept)),
      exits: [...task.goal.exits].filter(isKept),
      hasExits: task.goal.exits.size > 0,
      stage: layout.place(new Counter(drafts.stops.length)),
      uncollected: layout.place(new Counter(uncollected, uncollected)),
    });
  }

  /** The site of a draft's cells, with a stand-in for any flag of their own. Undefined if they have no state. */
  private patternOf(draft: Draft): Site | undefined {
    const { counters, relevance } = this;
    const { tile, isGate, isFresh, stands, mustCollect, stages, isExit, isLanding } = draft;
    const site = Object.assign(new Site(), { mustCollect, stages, isExit, isLanding, teleport: tile.teleport });
    site.isGrouped = isFresh && relevance.groups.has(tile.group);
    site.toggles = counters.byItem.get(tile.toggles as string);
    if (isFresh) site.gives = counters.amounts(tile.gives);
    if (isGate) {
      site.needs = counters.amounts(tile.needs);
      site.forbids = tile.forbids.map((item) => counters.byItem.get(item) as Counter);
      site.toll = counters.amounts(tile.toll);
      site.firstPrice = isFresh ? counters.amounts(tile.firstPrice) : site.toll;
    }
    if (stands && site.isGrouped) site.wall = new Counter(1);
    else if (stands) site.firstPrice = [...site.firstPrice, { counter: counters.breaks, count: 1 }];
    const isPriced = (stands && !site.isGrouped) || (isGate && isFresh && tile.spends.length > 0);
    const isCounted = site.gives.some(({ counter, count }) => counter.falls || count < counter.most);
    if (site.isGrouped) site.entry = this.groupFlag(tile.group as string);
    else if (isPriced || isCounted || mustCollect) site.entry = new Counter(1);
    const servesGoal = mustCollect || isExit || stages.length > 0;
    const acts = servesGoal || isLanding || tile.teleport >= 0 || site.toggles !== undefined || site.gives.length > 0;
    site.isLock = isPriced && !acts && !site.isGrouped && site.firstPrice.every(({ counter }) => !counter.isForbidden);
    return acts || isGate || site.entry !== undefined ? site : undefined;
  }

  private groupFlag(group: string): Counter {
    if (!this.groupFlags.has(group)) this.groupFlags.set(group, this.layout.place(new Counter(1)));
    return this.groupFlags.get(group) as Counter;
  }

  /** The most numerous kinds become fields, until few enough nodes are left. */
  private chooseFields(patterns: (Site | undefined)[], tuning: Tuning): { fields: Site[]; hasNodes: boolean } {
    const { counts, keptCount } = this.relevance;
    const ids = [...patterns.keys()].filter((id) => patterns[id] !== undefined).sort((a, b) => counts[b] - counts[a]);
    let nodes = ids.reduce((sum, id) => sum + counts[id], 0);
    const fields: Site[] = [];
    for (const id of ids) {
      const site = patterns[id] as Site;
      const isWide = site.isLock ? counts[id] > keptCount * DENSE : isPureGate(site);
      const isField = counts[id] > tuning.fieldCells && (isWide || nodes > tuning.mostNodes);
      if (!isField || site.isLanding || site.teleport >= 0 || fields.length === MOST_FIELDS) continue;
      site.field = fields.push(site) - 1;
      if (site.isLock) [site.isHole, site.entry] = [true, undefined];
      nodes -= counts[id];
    }
    return { fields, hasNodes: nodes <= tuning.mostNodes };
  }
}

/** Whether a site only admits or refuses. */
export function isPureGate(site: Site): boolean {
  const changes = site.firstPrice.length + site.gives.length + site.stages.length > 0;
  return !changes && !site.isExit && site.entry === undefined && site.toggles === undefined;
}
