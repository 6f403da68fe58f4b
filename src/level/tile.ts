/** A tile as the rules read it: defaults filled in, items summed, directions as bit masks. */
import { ANY_DIRECTION, DIRECTIONS, type Direction } from "./directions.js";
import { LevelError } from "./errors.js";
import { type Amounts, NOTHING, readItems, sumAmounts } from "./items.js";
import type { TileSpec } from "./types.js";

/** One bit for each rule that a tile can use. Kernels list the ones that they support. */
export const Feature = {
  wall: 1 << 0,
  cost: 1 << 1,
  start: 1 << 2,
  exit: 1 << 3,
  gives: 1 << 4,
  needs: 1 << 5,
  forbids: 1 << 6,
  spends: 1 << 7,
  toll: 1 << 8,
  toggles: 1 << 9,
  group: 1 << 10,
  checkpoint: 1 << 11,
  oneWay: 1 << 12,
  teleport: 1 << 13,
} as const;

/** Tiles that may refuse a walker for what it holds. */
export const GATE = Feature.needs | Feature.forbids | Feature.spends | Feature.toll;
/** Tiles that a diagonal move may not brush past, whatever is held. */
export const OBSTACLE = Feature.wall | GATE;
/** Tiles whose first entry differs from later ones. */
export const FIRST_ENTRY = Feature.gives | Feature.spends | Feature.group;
/** Tiles that are more than terrain. The board lists where these stand. */
export const MARKED = ~(Feature.wall | Feature.cost | Feature.oneWay);

export interface Tile {
  readonly features: number;
  readonly wall: boolean;
  readonly unbreakable: boolean;
  readonly cost: number;
  readonly gives: Amounts;
  readonly needs: Amounts;
  readonly forbids: readonly string[];
  readonly spends: Amounts;
  readonly toll: Amounts;
  /** `spends` and `toll` together. */
  readonly firstPrice: Amounts;
  readonly toggles: string | undefined;
  readonly group: string | undefined;
  readonly checkpoint: number | undefined;
  readonly enter: number;
  readonly leave: number;
  /** The target cell, or -1. */
  readonly teleport: number;
  readonly spec: Readonly<TileSpec>;
}

function directionMask(directions: Direction | readonly Direction[] | undefined): number {
  if (directions === undefined) return ANY_DIRECTION;
  return [directions].flat().reduce((mask, direction) => mask | (1 << DIRECTIONS.indexOf(direction)), 0);
}

/** Copies the lists and objects in a tile, so that the caller may go on changing its own. `meta` stays shared. */
export function copySpec(spec: Readonly<TileSpec>): TileSpec {
  const copy: Record<string, unknown> = {};
  for (const [field, value] of Object.entries(spec)) {
    if (value === undefined) continue;
    if (field === "meta" || typeof value !== "object") copy[field] = value;
    else copy[field] = Array.isArray(value) ? [...value] : { ...value };
  }
  return copy;
}

/** `spec` has passed its schema, and `teleport` is its target as a cell. */
export function compileTile(spec: TileSpec, place: string, teleport = -1): Tile {
  if (spec.unbreakable && !spec.wall) {
    throw new LevelError("bad-value", `${place} is unbreakable but not a wall. Add wall: true.`);
  }
  const gives = readItems(spec.gives, `${place}.gives`);
  const needs = readItems(spec.needs, `${place}.needs`);
  const spends = readItems(spec.spends, `${place}.spends`);
  const toll = readItems(spec.toll, `${place}.toll`);
  const forbids = spec.forbids === undefined ? [] : [spec.forbids].flat();
  const enter = directionMask(spec.enter);
  const leave = directionMask(spec.leave);
  const { wall = false, unbreakable = false, cost = 1, toggles, group, checkpoint } = spec;
  const features =
    (wall ? Feature.wall : 0) |
    (cost !== 1 ? Feature.cost : 0) |
    (spec.start ? Feature.start : 0) |
    (spec.exit ? Feature.exit : 0) |
    (gives.length > 0 ? Feature.gives : 0) |
    (needs.length > 0 ? Feature.needs : 0) |
    (forbids.length > 0 ? Feature.forbids : 0) |
    (spends.length > 0 ? Feature.spends : 0) |
    (toll.length > 0 ? Feature.toll : 0) |
    (toggles !== undefined ? Feature.toggles : 0) |
    (group !== undefined ? Feature.group : 0) |
    (checkpoint !== undefined ? Feature.checkpoint : 0) |
    ((enter & leave) !== ANY_DIRECTION ? Feature.oneWay : 0) |
    (teleport >= 0 ? Feature.teleport : 0);
  const firstPrice = features & (Feature.spends | Feature.toll) ? sumAmounts([...spends, ...toll]) : NOTHING;
  // biome-ignore format: one line for each kind of field
  return {
    features, wall, unbreakable, cost,
    gives, needs, forbids, spends, toll, firstPrice, toggles,
    group, checkpoint, enter, leave, teleport,
    spec: copySpec(spec),
  };
}

export const FLOOR: Tile = compileTile({}, "floor");
export const WALL: Tile = compileTile({ wall: true }, "wall");
