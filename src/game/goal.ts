/** What wins a level, and what the level's marked cells add up to. */

import type { Board } from "../level/board.js";
import { namesIn } from "../level/items.js";
import { addTo } from "../level/lists.js";
import { nearestName, show } from "../level/phrases.js";

export interface Goal {
  /** Whether it is the level's own, and not a query's. */
  readonly isOwn: boolean;
  /** Cells to pass in order. */
  readonly via: readonly number[];
  /** For each checkpoint to pass, its cells. */
  readonly checkpoints: readonly (readonly number[])[];
  /** The first entries to make, keyed by `entryKeyOf`. */
  readonly collect: ReadonlySet<number | string>;
  /** The cells on which a rule wants something, such as a block. */
  readonly others: readonly number[];
  /** If there are any, the walker must end on one. */
  readonly exits: ReadonlySet<number>;
  /** Set if the exits are all the cells within so many steps of one. */
  readonly area?: Area;
}

export interface Area {
  readonly centre: number;
  readonly radius: number;
}

export interface Summary {
  readonly hasHooks: boolean;
  readonly hasGates: boolean;
  /** A cell, or -1. */
  readonly start: number;
  /** The distinct checkpoint numbers, rising. */
  readonly numbers: readonly number[];
  readonly goal: Goal;
  /** True where the goal is to collect everything only because no other is stated. */
  readonly collectsByDefault: boolean;
}

/** What a cell's first entry is filed under: its group, or else the cell itself. */
export function entryKeyOf(board: Board, cell: number): number | string {
  return board.tileAt(cell).group ?? cell;
}

export function summaryOf(board: Board): Summary {
  return board.cachedByPalette(summarise);
}

function summarise(board: Board): Summary {
  let { hasHooks } = board.settings;
  let hasGates = false;
  let statesGoal = board.settings.collect !== undefined;
  for (const tile of board.usedTiles) {
    hasHooks ||= tile.hasHooks;
    hasGates ||= tile.isGate;
    statesGoal ||= tile.isExit || tile.stop !== undefined || tile.goal !== undefined;
  }
  const wanted = !statesGoal || board.settings.collect === "all" ? "all" : new Set(board.settings.collect);
  const exits = new Set<number>();
  const cellsByNumber = new Map<number, number[]>();
  const collect = new Set<number | string>();
  const others: number[] = [];
  let start = -1;
  for (const cell of board.marked) {
    const tile = board.tileAt(cell);
    if (tile.isStart) start = cell;
    if (tile.isExit) exits.add(cell);
    if (tile.goal !== undefined) others.push(cell);
    if (tile.stop !== undefined) addTo(cellsByNumber, tile.stop, cell);
    if (tile.gives.length > 0 && (wanted === "all" || tile.gives.some(([item]) => wanted.has(item)))) {
      collect.add(entryKeyOf(board, cell));
    }
  }
  const numbers = [...cellsByNumber.keys()].sort((a, b) => a - b);
  const checkpoints = numbers.map((number) => cellsByNumber.get(number) as number[]);
  const goal = { isOwn: true, via: [], checkpoints, collect, others, exits };
  return { hasHooks, hasGates, start, numbers, goal, collectsByDefault: !statesGoal };
}

export function isEmptyGoal({ via, checkpoints, collect, others, exits }: Goal): boolean {
  return via.length + checkpoints.length + collect.size + others.length + exits.size === 0;
}

export function givenItems({ usedTiles }: Board): Set<string> {
  return new Set(usedTiles.flatMap(({ gives }) => namesIn(gives)));
}

/** A warning for each name in `collect` that nothing gives, and that therefore asks for nothing. */
export function findUnknownItems(board: Board): string[] {
  const { collect } = board.settings;
  if (collect === undefined || collect === "all") return [];
  const given = givenItems(board);
  return [...new Set(collect)]
    .filter((item) => !given.has(item))
    .map((item) => {
      const nearest = nearestName(item, given);
      const cure = nearest === undefined ? "" : ` Did you mean ${show(nearest)}?`;
      return `collect names ${show(item)}, which nothing gives.${cure}`;
    });
}
