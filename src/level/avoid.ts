import { Board } from "./board.js";
import { surveyOf } from "./goal.js";
import type { Task } from "./task.js";
import { compileTile, Feature } from "./tile.js";

/** The task on a copy of its board on which the avoided cells are tiles: dearer, or with no way in. */
export function withAvoidedTiles(task: Task): Task {
  const { board, avoid } = task;
  if (avoid === undefined) return task;
  const copy = new Board(board, board.rules, board.cells.slice(), [...board.tiles], [...board.counts], board.marked);
  const isBlocked = (cell: number): boolean => avoid.get(cell) === Infinity;
  const pads = board.cellsWith(Feature.teleport).filter((pad) => isBlocked(board.tileAt(pad).teleport));
  const shut = new Set(pads);
  for (const cell of new Set([...avoid.keys(), ...pads])) {
    const { spec, cost, teleport } = board.tileAt(cell);
    const change = isBlocked(cell) || shut.has(cell) ? { enter: [] } : { cost: cost + (avoid.get(cell) as number) };
    copy.put(cell, compileTile({ ...spec, ...change }, "avoid", teleport));
  }
  return { ...task, board: copy, survey: surveyOf(copy), avoid: undefined };
}
