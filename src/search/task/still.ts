/**
 * What the tiles of rules with hooks amount to for a passive walker.
 *
 * Precondition: every such rule on the level is still. The state then never changes but for the walker's place, so a
 * cell admits it always or never, and one try tells which.
 */

import { tileFor } from "../../game/passive.js";
import { HOOKS, rulesOf } from "../../game/rule-set.js";
import type { Task } from "../../game/task.js";
import { WholeGame } from "../../game/whole-game.js";
import type { Tile } from "../../level/tile.js";
import { Feature } from "../../rules/index.js";
import { OPEN, type Passability, passabilityOf, SOLID } from "./passability.js";

const MOST_SHARED = 32;
/** In place of a start, for work that holds wherever the walker stands. */
export const NOWHERE = -1;
const GROUND = Feature.cost | Feature.oneWay | Feature.teleport;

/** By what a walker holds. */
const sharedPassabilities = (): Map<string, Passability | undefined> => new Map();

function isStill({ board, resumed }: Task): boolean {
  const { list } = rulesOf(board);
  const declarations = [board.settings, ...board.usedTiles].map(({ declared }) => declared);
  const inUse = list.filter(
    (rule, index) => rule.bind !== undefined && declarations.some((all) => all[index] !== undefined),
  );
  // A grid of moves knows neither the blocks that stand in the way of diagonals, nor which form a tile has.
  const hasBlocks = (resumed?.blocks?.length ?? 0) > 0 || board.usedTiles.some(({ spec }) => spec.block);
  const hidesWays = ({ forms, isOneWay, isObstacle }: Tile): boolean => forms.length > 1 && (isOneWay || isObstacle);
  if (board.usedTiles.some(hidesWays) || (hasBlocks && board.settings.moves === 8)) return false;
  return inUse.every((rule) => rule.isStill) && !resumed?.changed?.length && !resumed?.stuck;
}

function tryTiles(task: Task): Passability | undefined {
  const { board } = task;
  if (!isStill(task)) return undefined;
  // The answer serves walkers on every cell, and a field has no start at all.
  const whole = new WholeGame({ ...task, start: NOWHERE, avoid: undefined });
  const first = whole.first();
  first.cell = task.start;
  const state = first.clone();
  const kindOf = (cell: number): number => (whole.game.admitsInto(state.copyFrom(first), cell) ? OPEN : SOLID);
  const { blocks = [], filled = [] } = whole.save(first);
  const special = new Set([
    ...[...blocks, ...filled].map((point) => board.find(point)),
    ...task.progress.entered.values(),
    ...task.progress.broken,
  ]);
  const kinds: number[] = new Array(board.tiles.length).fill(SOLID);
  const exceptions = new Map<number, number>();
  let features = board.tileAt(task.start).isOneWay ? Feature.oneWay : 0;
  for (const id of board.usedIds) {
    let cell = board.tiles[id].isBare ? -1 : board.cells.indexOf(id);
    while (special.has(cell)) cell = board.cells.indexOf(id, cell + 1);
    kinds[id] = board.tiles[id].isBare ? OPEN : cell < 0 ? SOLID : kindOf(cell);
    if (kinds[id] === OPEN) features |= tileFor(task, board.tiles[id]).features & GROUND;
  }
  for (const cell of special) {
    if (kindOf(cell) !== kinds[board.cells[cell]]) exceptions.set(cell, kindOf(cell));
    if (kindOf(cell) === OPEN) features |= board.tileAt(cell).features & GROUND;
  }
  return { kinds, exceptions, features, isDirected: (features & Feature.oneWay) !== 0, breaksLeft: 0 };
}

/** As `passabilityOf`, but with no hooks among its features where they cannot matter. Only plain searches may use it. */
export function plainPassabilityOf(task: Task): Passability {
  const { board, progress, summary } = task;
  if (!task.isPassive || !(summary.features & HOOKS)) return passabilityOf(task);
  if (task.resumed !== undefined || board.tileAt(task.start).isOneWay) return tryTiles(task) ?? passabilityOf(task);
  const shared = board.cached(sharedPassabilities);
  const key = JSON.stringify([...progress.inventory]);
  if (shared.size > MOST_SHARED) shared.clear();
  if (!shared.has(key)) shared.set(key, tryTiles(task));
  return shared.get(key) ?? passabilityOf(task);
}
