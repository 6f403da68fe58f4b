/**
 * What each tile amounts to for one walker. A gate whose answer cannot change on the way is just floor or rock: a door
 * whose key is held and never paid away, or one whose key is nowhere to be had. That lets the kernels for plain grids
 * serve a guard who carries keys.
 */
import type { Survey } from "../level/goal.js";
import type { Amounts } from "../level/items.js";
import { entryOf } from "../level/progress.js";
import type { Task } from "../level/task.js";
import { Feature, GATE, type Tile } from "../level/tile.js";

export const SOLID = 0;
export const OPEN = 1;
export const BREAKABLE = 2;
/** Admits or refuses, depending on what happens on the way. */
export const CHANGING = 3;

export interface Terrain {
  /** By palette id. */
  readonly kinds: readonly number[];
  /** Cells that differ from their tile, because they were opened or broken before the search begins. */
  readonly exceptions: ReadonlyMap<number, number>;
  /** The features of all the tiles that can be entered. Gate features are left out where the answer is fixed. */
  readonly features: number;
  /** Whether any cell is `CHANGING`. */
  readonly changes: boolean;
  readonly breaksLeft: number;
}

/** Which counts can rise or fall during a game. */
export class Supply {
  readonly given = new Set<string>();
  readonly toggled = new Set<string>();
  readonly paid = new Set<string>();
  /** Groups that have a cell through which they might be entered. */
  private readonly openGroups = new Set<string | undefined>();

  constructor(private readonly task: Task) {
    const tiles = task.board.usedIds.map((id) => task.board.tiles[id]);
    for (const tile of tiles) {
      for (const [item] of tile.gives) this.given.add(item);
      if (tile.toggles !== undefined) this.toggled.add(tile.toggles);
    }
    for (const tile of tiles) {
      if (!(tile.features & (Feature.toll | Feature.spends | Feature.group))) continue;
      if (this.mightHold(tile.toll)) for (const [item] of tile.toll) this.paid.add(item);
      if (!this.mightHold(tile.spends)) continue;
      for (const [item] of tile.spends) this.paid.add(item);
      if (tile.group !== undefined) this.openGroups.add(tile.group);
    }
  }

  private mightHold(amounts: Amounts): boolean {
    return amounts.every(([item, count]) => this.task.progress.count(item) >= count || this.mayRise(item));
  }

  private mayRise(item: string): boolean {
    return this.given.has(item) || this.toggled.has(item);
  }

  mayFall(item: string): boolean {
    return this.paid.has(item) || this.toggled.has(item);
  }

  gateKind(tile: Tile, entered: boolean): number {
    const held = (item: string): number => this.task.progress.count(item);
    const owes = !entered && tile.spends.length > 0;
    if (!this.mightHold(tile.needs) || !this.mightHold(tile.toll)) return SOLID;
    if (owes && !this.mightHold(tile.spends) && !this.openGroups.has(tile.group)) return SOLID;
    if (tile.forbids.some((item) => held(item) > 0 && !this.mayFall(item))) return SOLID;
    const changes =
      owes ||
      tile.toll.length > 0 ||
      tile.needs.some(([item, count]) => held(item) < count || this.mayFall(item)) ||
      tile.forbids.some((item) => held(item) > 0 || this.mayRise(item));
    return changes ? CHANGING : OPEN;
  }
}

const MOST_REMEMBERED = 32;
const remembered = new WeakMap<Survey, Map<string, Terrain>>();

/** Walkers who have changed nothing yet share their terrain with all others that hold the same, until an edit. */
export function terrainOf(task: Task): Terrain {
  const { board, survey, progress, breaks } = task;
  if (progress.entered.size + progress.broken.size > 0 || board.tileAt(task.start).features & Feature.oneWay)
    return readTerrain(task);
  const key = survey.features & GATE ? `${breaks}${JSON.stringify([...progress.inventory])}` : String(breaks);
  let known = remembered.get(survey);
  if (known === undefined || known.size > MOST_REMEMBERED) {
    known = new Map();
    remembered.set(survey, known);
  }
  if (!known.has(key)) known.set(key, readTerrain(task));
  return known.get(key) as Terrain;
}

function readTerrain(task: Task): Terrain {
  const { board, progress } = task;
  const breaksLeft = Math.max(0, task.breaks - progress.broken.size);
  const supply = task.survey.features & GATE ? new Supply(task) : undefined;
  // The walker leaves its first cell even if it could never enter that cell.
  let features = board.tileAt(task.start).features & Feature.oneWay;
  let changes = false;
  const classify = (tile: Tile, entered: boolean, broken: boolean): number => {
    const stands = tile.wall && !broken;
    if (tile.unbreakable || (stands && breaksLeft === 0)) return SOLID;
    const gate = tile.features & GATE ? (supply as Supply).gateKind(tile, entered) : OPEN;
    if (gate === SOLID) return SOLID;
    features |= tile.features & (gate === OPEN ? ~GATE : -1) & (stands ? -1 : ~Feature.wall);
    changes ||= gate === CHANGING;
    return gate === OPEN && stands ? BREAKABLE : gate;
  };

  const kinds: number[] = new Array(board.tiles.length).fill(SOLID);
  for (const id of board.usedIds) {
    const tile = board.tiles[id];
    kinds[id] = classify(tile, tile.group !== undefined && progress.entered.has(tile.group), false);
  }
  const exceptions = new Map<number, number>();
  for (const cell of [...progress.entered.values(), ...progress.broken]) {
    const kind = classify(board.tileAt(cell), progress.entered.has(entryOf(board, cell)), progress.broken.has(cell));
    if (kind !== kinds[board.cells[cell]]) exceptions.set(cell, kind);
  }
  return { kinds, exceptions, features, changes, breaksLeft };
}

export function kindAt({ board }: Task, terrain: Terrain, cell: number): number {
  return terrain.exceptions.get(cell) ?? terrain.kinds[board.cells[cell]];
}
