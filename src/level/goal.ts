/** What wins a level, and what the level's marked cells add up to. */

import type { Board } from "./board.js";
import { addTo } from "./lists.js";
import { entryOf, type Progress } from "./progress.js";
import { Feature } from "./tile.js";

export interface Goal {
  /** Cells to pass in order. */
  readonly via: readonly number[];
  /** For each checkpoint to pass, its cells. */
  readonly checkpoints: readonly (readonly number[])[];
  /** The first entries to make, keyed by `entryOf`. */
  readonly collect: ReadonlySet<number | string>;
  /** If there are any, the walker must end on one. */
  readonly exits: ReadonlySet<number>;
}

export interface Survey {
  readonly version: number;
  /** The features of all tiles together. */
  readonly features: number;
  /** A cell, or -1. */
  readonly start: number;
  /** The distinct checkpoint numbers, rising. */
  readonly numbers: readonly number[];
  readonly goal: Goal;
  /** True where the goal is to collect everything only because no other is stated. */
  readonly collectsByDefault: boolean;
}

const surveys = new WeakMap<Board, Survey>();

export function surveyOf(board: Board): Survey {
  let survey = surveys.get(board);
  if (survey?.version !== board.version) {
    survey = takeSurvey(board);
    surveys.set(board, survey);
  }
  return survey;
}

function takeSurvey(board: Board): Survey {
  let [features, start] = [0, -1];
  for (const id of board.usedIds) features |= board.tiles[id].features;
  const exits = new Set<number>();
  const cellsByNumber = new Map<number, number[]>();
  const collectsByDefault = board.rules.collect === undefined && !(features & (Feature.exit | Feature.checkpoint));
  const wanted = collectsByDefault || board.rules.collect === "all" ? "all" : new Set(board.rules.collect);
  const collect = new Set<number | string>();
  for (const cell of board.marked) {
    const tile = board.tileAt(cell);
    if (tile.features & Feature.start) start = cell;
    if (tile.features & Feature.exit) exits.add(cell);
    if (tile.checkpoint !== undefined) addTo(cellsByNumber, tile.checkpoint, cell);
    if (tile.features & Feature.gives && (wanted === "all" || tile.gives.some(([item]) => wanted.has(item)))) {
      collect.add(entryOf(board, cell));
    }
  }
  const numbers = [...cellsByNumber.keys()].sort((a, b) => a - b);
  const checkpoints = numbers.map((number) => cellsByNumber.get(number) as number[]);
  const goal = { via: [], checkpoints, collect, exits };
  return { version: board.version, features, start, numbers, goal, collectsByDefault };
}

export function isEmptyGoal({ via, checkpoints, collect, exits }: Goal): boolean {
  return via.length + checkpoints.length + collect.size + exits.size === 0;
}

export function isWon(goal: Goal, progress: Progress, cell: number): boolean {
  return (
    progress.uncollected === 0 &&
    progress.via >= goal.via.length &&
    progress.checkpoints >= goal.checkpoints.length &&
    (goal.exits.size > 0 ? goal.exits.has(cell) : !isEmptyGoal(goal))
  );
}
