/** Describes a level as numbered keys and the doors that need them. */

import { type Task, uncollectedIn } from "../../../game/task.js";
import { threshold } from "../../scheduler/threshold.js";
import { CHANGING, kindAt, type Passability, SOLID } from "../../task/passability.js";
import { placesOf } from "../keys/locks.js";

const MOST_KEYS = threshold("keys of a tour", 64, [0, 3]);
const MOST_NODES = 192;

export interface Tour {
  /** The first is the start. `key` is -1 where there is none. */
  readonly nodes: { cell: number; isExit: boolean; key: number; needs: number[] }[];
  readonly keyCount: number;
}

/** All that is still to be had of an item. A key is -1 for a pickup that the goal does not name. */
interface Supply {
  count: number;
  readonly keys: number[];
}

/** Undefined unless each door wants all that is left of its items, all their pickups must be collected, and none is on a door. */
export function describeTour(task: Task, passability: Passability): Tour | undefined {
  const { board, goal, progress, start } = task;
  const keyCount = uncollectedIn(task);
  if (keyCount === 0 || keyCount > MOST_KEYS.value || board.marked.length + goal.exits.size > MOST_NODES * 2)
    return undefined;
  const nodes: Tour["nodes"] = [{ cell: start, isExit: goal.exits.has(start), key: -1, needs: [] }];
  const supplies = new Map<string, Supply>();
  let keys = 0;
  for (const cell of placesOf(task)) {
    const kind = kindAt(task, passability, cell);
    const isFresh = !progress.entered.has(cell);
    const key = isFresh && goal.collect.has(cell) ? keys++ : -1;
    for (const [item, count] of isFresh ? board.tileAt(cell).gives : []) {
      const supply = supplies.get(item) ?? { count: 0, keys: [] };
      supply.count += count;
      supply.keys.push(key);
      supplies.set(item, supply);
    }
    const isNode = key >= 0 || kind === CHANGING;
    if (cell === start ? isNode || kind === SOLID : key >= 0 && (kind === CHANGING || kind === SOLID)) return undefined;
    if (cell !== start && kind !== SOLID && (isNode || goal.exits.has(cell)))
      nodes.push({ cell, isExit: goal.exits.has(cell), key, needs: [] });
  }
  if (keys < keyCount || nodes.length > MOST_NODES || (goal.exits.size > 0 && !nodes.some(({ isExit }) => isExit)))
    return undefined;
  for (const { cell, needs } of nodes) {
    for (const [item, count] of board.tileAt(cell).needs) {
      const missing = count - progress.count(item);
      if (missing <= 0) continue;
      const supply = supplies.get(item);
      if (supply === undefined || supply.keys.includes(-1)) return undefined;
      if (supply.keys.length === 1 ? supply.count < missing : supply.count !== missing) return undefined;
      needs.push(...supply.keys);
    }
  }
  return { nodes, keyCount };
}
