/**
 * A game reduced to what has state. Each stateful cell has a site. Sites are *nodes*, the points of interest between
 * which a search jumps, unless there are very many of one kind: those form a *field*, which is crossed cell by cell.
 */
import type { MoveGrid } from "../grid/moves.js";
import type { Counters } from "./counters.js";
import { addAll, hasRoom, holdsAll, Site } from "./site.js";
import type { Counter, Layout, Situation } from "./situation.js";

export const [REFUSED, INERT, EFFECT] = [0, 1, 2];
/** In `Model.siteAt`: a cell that no route needs, and one with no state. */
export const [DROPPED, PLAIN] = [0, 1];
/** From `Model.openFields`: some field would change the situation, so its cells cannot be jumped over. */
export const LIVE = -1;

export interface ModelParts {
  readonly grid: MoveGrid;
  readonly start: number;
  readonly layout: Layout;
  readonly counters: Counters;
  /** By cell: an index into `sites`. */
  readonly siteAt: Int32Array;
  readonly sites: Site[];
  /** The cell of each node. Empty if there are too many to be worth a graph. */
  readonly nodeCells: number[];
  /** One site of each field. */
  readonly fields: readonly Site[];
  /** The cells of each stop ahead, of each pickup to collect by its flag, and of the exits. */
  readonly stops: readonly (readonly number[])[];
  readonly pickups: ReadonlyMap<Counter, readonly number[]>;
  readonly exits: readonly number[];
  readonly hasExits: boolean;
  readonly stage: Counter;
  readonly uncollected: Counter;
}

export class Model {
  readonly grid: MoveGrid;
  readonly siteAt: Int32Array;
  readonly sites: Site[];
  readonly nodeCells: number[];
  /** The sites, other than locks, whose first entry changes something. */
  readonly events: readonly Site[];
  /** Whether no toggle matters and nothing that is paid is forbidden. */
  readonly isMonotone: boolean;

  constructor(readonly parts: ModelParts) {
    ({ grid: this.grid, siteAt: this.siteAt, sites: this.sites, nodeCells: this.nodeCells } = parts);
    this.events = this.sites.filter((site) => !site.isLock && (site.entry !== undefined || site.gives.length > 0));
    this.isMonotone =
      this.sites.every((site) => site.toggles === undefined) &&
      [...parts.counters.byItem.values()].every((counter) => !(counter.falls && counter.isForbidden));
  }

  siteOf(cell: number): Site {
    return this.sites[this.siteAt[cell]];
  }

  /** Makes a node of a plain cell. */
  addNode(cell: number): void {
    const site = new Site();
    site.node = this.nodeCells.push(cell) - 1;
    this.siteAt[cell] = this.sites.push(site) - 1;
  }

  /** What entering a cell would do. */
  outcome(site: Site, cell: number, situation: Situation): number {
    const { words } = situation;
    if (!holdsAll(words, site.needs)) return REFUSED;
    for (let index = 0; index < site.forbids.length; index++) if (site.forbids[index].read(words) > 0) return REFUSED;
    const isFirst = this.isFirstEntry(site, cell, situation);
    const price = isFirst ? site.firstPrice : site.toll;
    if (!holdsAll(words, price)) return REFUSED;
    if (site.wall?.read(words) === 0) return this.parts.counters.breaks.read(words) > 0 ? EFFECT : REFUSED;
    if (price.length > 0 || site.toggles !== undefined || this.isNextStop(site, words)) return EFFECT;
    if (isFirst && (site.mustCollect || site.isGrouped)) return EFFECT;
    return (isFirst || site.entry === undefined) && hasRoom(words, site.gives) ? EFFECT : INERT;
  }

  /** Enters a cell whose outcome is `EFFECT`. With `forgets`, a lock is paid but not noted as open. */
  apply(site: Site, cell: number, situation: Situation, forgets: boolean): void {
    const { words } = situation;
    const isFirst = this.isFirstEntry(site, cell, situation);
    addAll(words, isFirst ? site.firstPrice : site.toll, -1);
    if (site.wall?.read(words) === 0) {
      site.wall.add(words, 1);
      this.parts.counters.breaks.add(words, -1);
    }
    if (isFirst || site.entry === undefined) addAll(words, site.gives, 1);
    site.toggles?.write(words, 1 - site.toggles.read(words));
    if (this.isNextStop(site, words)) this.parts.stage.add(words, 1);
    if (!isFirst || (forgets && site.isLock)) return;
    if (site.mustCollect) this.parts.uncollected.add(words, -1);
    if (site.isHole) situation.addHole(cell);
    else site.entry?.add(words, 1);
  }

  /** Makes a whole move into a cell in place, through its teleporter too. The cell stood on after it, or -1. */
  move(cell: number, situation: Situation, forgets: boolean): number {
    const { teleport } = this.siteOf(cell);
    if (!this.enter(cell, situation, forgets)) return -1;
    if (teleport < 0) return cell;
    return this.siteAt[teleport] !== DROPPED && this.enter(teleport, situation, forgets) ? teleport : -1;
  }

  /** What `move` would do. It may still refuse after `EFFECT`, at a teleporter's target. */
  foresee(site: Site, cell: number, situation: Situation): number {
    const outcome = this.outcome(site, cell, situation);
    const { teleport } = site;
    if (teleport < 0 || outcome !== INERT) return outcome;
    return this.siteAt[teleport] === DROPPED ? REFUSED : this.outcome(this.siteOf(teleport), teleport, situation);
  }

  private enter(cell: number, situation: Situation, forgets: boolean): boolean {
    const site = this.siteOf(cell);
    const outcome = this.outcome(site, cell, situation);
    if (outcome === EFFECT) this.apply(site, cell, situation, forgets);
    return outcome !== REFUSED;
  }

  /** Whether entering a cell would take anything. */
  hasPrice(site: Site, cell: number, situation: Situation): boolean {
    return (this.isFirstEntry(site, cell, situation) ? site.firstPrice : site.toll).length > 0;
  }

  private isFirstEntry(site: Site, cell: number, situation: Situation): boolean {
    return site.isHole ? !situation.hasHole(cell) : site.entry?.read(situation.words) === 0;
  }

  private isNextStop({ stages }: Site, words: Int32Array): boolean {
    return stages.length > 0 && stages.includes(this.parts.stage.read(words));
  }

  /** Whether nothing is left but to stand on an exit. */
  isDone({ words }: Situation): boolean {
    const { stage, stops, uncollected } = this.parts;
    return uncollected.read(words) === 0 && stage.read(words) === stops.length;
  }

  isWon(cell: number, situation: Situation): boolean {
    return (!this.parts.hasExits || this.siteOf(cell).isExit) && this.isDone(situation);
  }

  isPending(site: Site, words: Int32Array): boolean {
    return site.entry === undefined ? hasRoom(words, site.gives) : site.entry.read(words) === 0;
  }

  /** Whether only the winning event is left. A best route then enters no lock twice, so locks may be forgotten. */
  isLastLeg({ words }: Situation): boolean {
    const { stage, stops, hasExits } = this.parts;
    let left = stops.length - stage.read(words) + +hasExits;
    for (let index = 0; index < this.events.length && left < 2; index++)
      left += +this.isPending(this.events[index], words);
    return left < 2 && this.isMonotone;
  }

  /**
   * A bit for each field that is as good as floor, the others being as good as rock; or else `LIVE`. With
   * `makesNoHoles`, a field of locks counts as rock even if it could be paid for.
   */
  openFields(situation: Situation, makesNoHoles: boolean): number {
    const { fields } = this.parts;
    let open = 0;
    for (let index = 0; index < fields.length; index++) {
      const site = fields[index];
      if (makesNoHoles && site.isHole) continue;
      if (site.wall !== undefined || (site.entry !== undefined && !site.isGrouped)) return LIVE;
      const outcome = this.outcome(site, -1, situation);
      if (outcome === EFFECT || (outcome === INERT && site.isExit && this.isDone(situation))) return LIVE;
      open |= outcome << index;
    }
    return open;
  }
}
