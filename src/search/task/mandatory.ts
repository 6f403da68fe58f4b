/**
 * A door that wants all there is of an item, and that no win avoids, makes each pickup of that item a part of the goal.
 * Saying so changes no route, and lets every bound for `collect` apply.
 */

import { HOOKS } from "../../game/rule-set.js";
import { Setup } from "../../game/setup.js";
import type { Task } from "../../game/task.js";
import { countIn } from "../../level/items.js";
import { Spread } from "../graph/spread.js";
import type { Meter, Work } from "../scheduler/meter.js";
import { lowestBit, MoveGrid } from "./moves.js";
import { kindAt, passabilityOf, readPassability, SOLID, writtenItems } from "./passability.js";

interface Demand {
  readonly item: string;
  readonly count: number;
  readonly sources: readonly number[];
}

/** The items of which some tile wants several, and all that can be had. */
export function findDemands(task: Task): Demand[] {
  const { board, summary, progress } = task;
  const demands = new Map<string, Demand>();
  if (!summary.hasGates || task.isPassive) return [];
  for (const id of board.usedIds) {
    for (const [item, count] of board.tiles[id].needs) {
      if (count - progress.count(item) < 2 || demands.has(item)) continue;
      const sources = board
        .cellsWith(({ gives }) => countIn(gives, item) > 0)
        .filter((cell) => !progress.entered.has(cell));
      const supply = sources.reduce((sum, cell) => sum + countIn(board.tileAt(cell).gives, item), progress.count(item));
      if (supply === count && sources.every((cell) => board.tileAt(cell).group === undefined))
        demands.set(item, { item, count, sources });
    }
  }
  if (demands.size === 0 || !(summary.features & HOOKS)) return [...demands.values()];
  const { hooks, items } = new Setup(task, "verdict");
  const isUntouched = ({ item }: Demand): boolean => !items.get(item)?.uses.some(({ writes = 0 }) => writes > 0);
  return hooks.every(({ footprint }) => footprint !== undefined) ? [...demands.values()].filter(isUntouched) : [];
}

/** Only the goal grows: every move is as legal as it was, so any route of the new task is one of the old. */
export function* withMandatoryPickups(task: Task, demands: readonly Demand[], meter: Meter): Work<Task> {
  const { board, start, goal, progress } = task;
  const hasHooks = (task.summary.features & HOOKS) !== 0;
  const passability = hasHooks ? readPassability(task, writtenItems(new Setup(task, "verdict"))) : passabilityOf(task);
  const { bytes } = meter;
  const grid = new MoveGrid(board, passability, kindAt(task, passability, start) === SOLID ? start : -1, meter);
  yield* grid.readTraits();
  yield* grid.linkAll();
  const front = new Spread(board.size, true, meter);
  const collect = new Set(goal.collect);
  const parts = [
    [...goal.exits],
    ...goal.checkpoints.slice(progress.checkpoints),
    ...goal.via.slice(progress.via).map((cell) => [cell]),
  ];
  for (const demand of demands) {
    // A door that gives way to another tile may have done so already.
    const isDoor = (cell: number): boolean =>
      board.tileAt(cell).forms.every(({ needs }) => countIn(needs, demand.item) >= demand.count);
    const isInFront = (cell: number): boolean => front.costs[cell] < Infinity && (cell === start || !isDoor(cell));
    front.clear();
    front.offer(start, 0, -1);
    yield* front.run((cell) => {
      if (!isInFront(cell)) return false;
      const { jump } = board.tileAt(cell);
      if (jump >= 0) front.offer(jump, 0, -1);
      for (let ways = grid.out[cell]; ways !== 0; ways &= ways - 1)
        front.offer(cell + grid.offsets[lowestBit(ways)], 0, -1);
      return false;
    });
    if (!parts.some((cells) => cells.length > 0 && !cells.some(isInFront))) continue;
    for (const cell of demand.sources) collect.add(cell);
  }
  meter.bytes = bytes;
  return { ...task, goal: { ...goal, collect } };
}
