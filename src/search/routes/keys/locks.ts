/** Describes a level's keys and doors as bit masks on a short list of nodes. */

import { entryKeyOf } from "../../../game/goal.js";
import type { Task } from "../../../game/task.js";
import { threshold } from "../../scheduler/threshold.js";
import { CHANGING, kindAt, type Passability, SOLID } from "../../task/passability.js";

const MOST_NODES = threshold("points of interest in the table of keys", 48, [3]);
const MOST_BITS = threshold("keys in the table of keys", 8, [0, 2]);

export interface Locks {
  /** Node 0 is the start. */
  cells: number[];
  /** For each node, the bits that entering it sets. */
  sets: number[];
  /** For each node, masks that must each share a bit with the walker's. */
  needs: number[][];
  isExit: boolean[];
  /** The bits that the goal asks for. */
  goal: number;
  bitCount: number;
}

/** The cells that may be more than ground. A query can put its goal on a cell that the board does not mark. */
export function placesOf({ board, goal }: Task): number[] {
  return [...board.marked, ...[...goal.exits].filter((cell) => !board.isMarked(cell))];
}

/** Undefined if the level has too many keys or doors, or a door that counts keys. */
export function describeLocks(task: Task, passability: Passability): Locks | undefined {
  const { board, goal, progress } = task;
  const wanted = new Set<string>();
  for (const id of board.usedIds) {
    if (passability.kinds[id] !== CHANGING) continue;
    for (const [item, count] of board.tiles[id].needs) {
      if (progress.count(item) >= count) continue;
      if (count > 1) return undefined;
      wanted.add(item);
    }
  }

  const locks: Locks = { cells: [task.start], sets: [0], needs: [[]], isExit: [false], goal: 0, bitCount: 0 };
  // A pickup that must be collected has a bit of its own; other sources of one key share a bit.
  const sources = new Map<string, number>();
  const sharedBits = new Map<string, number>();
  for (const cell of placesOf(task)) {
    const kind = kindAt(task, passability, cell);
    const entry = entryKeyOf(board, cell);
    const isFresh = !progress.entered.has(entry);
    let sets = isFresh && goal.collect.has(entry) ? 1 << locks.bitCount++ : 0;
    locks.goal |= sets;
    const ownBit = sets;
    for (const [item] of isFresh ? board.tileAt(cell).gives : []) {
      if (!wanted.has(item)) continue;
      if (ownBit === 0 && !sharedBits.has(item)) sharedBits.set(item, 1 << locks.bitCount++);
      const bit = ownBit || (sharedBits.get(item) as number);
      sources.set(item, (sources.get(item) ?? 0) | bit);
      sets |= bit;
    }
    if (locks.bitCount > MOST_BITS.value) return undefined;
    if (kind === SOLID || (sets === 0 && kind !== CHANGING && !goal.exits.has(cell))) continue;
    // A walker who stands on a door or an unused pickup would have to leave it and come back.
    if (cell === task.start && (sets !== 0 || kind === CHANGING)) return undefined;
    if (locks.cells.push(cell) > MOST_NODES.value) return undefined;
    locks.sets.push(sets);
    locks.isExit.push(goal.exits.has(cell));
  }
  if (locks.cells.includes(task.start, 1)) return undefined;
  for (const cell of locks.cells.slice(1)) {
    const missing = board.tileAt(cell).needs.filter(([item, count]) => progress.count(item) < count);
    locks.needs.push(missing.map(([item]) => sources.get(item) ?? 0));
  }
  return locks;
}
