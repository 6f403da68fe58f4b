import type { Task } from "../../game/task.js";
import type { Tile } from "../../level/tile.js";
import { Feature } from "../../rules/index.js";

/** For shortcuts that read only tiles: the task on a copy of its board on which the avoided cells are dearer, or shut. */
export function withAvoidedTiles(task: Task): Task {
  const { board, avoid = new Map<number, number>() } = task;
  const extras = new Map(avoid);
  for (const pad of board.cellsWith(({ jump }) => avoid.get(jump) === Infinity)) extras.set(pad, Infinity);
  const changes = new Map<number, Tile>();
  const made = new Map<string, Tile>();
  for (const [cell, extra] of extras) {
    const tile = board.tileAt(cell);
    const key = `${board.cells[cell]} ${extra}`;
    if (!made.has(key)) {
      const isShut = extra === Infinity;
      made.set(
        key,
        isShut ? tile.with({ enter: 0 }, Feature.oneWay) : tile.with({ statedCost: tile.cost + extra }, Feature.cost),
      );
    }
    changes.set(cell, made.get(key) as Tile);
  }
  return { ...task, board: board.with(changes), avoid: undefined };
}
