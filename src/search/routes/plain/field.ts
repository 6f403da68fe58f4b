/** The least cost from every cell to the goal, for a walker whom nothing changes. */

import type { Task } from "../../../game/task.js";
import { neighbourOf } from "../../../level/directions.js";
import { addTo } from "../../../level/lists.js";
import { firstBlocks } from "../../../rules/block-slots.js";
import { Spread } from "../../graph/spread.js";
import type { Meter, Work } from "../../scheduler/meter.js";
import type { MoveGrid } from "../../task/moves.js";
import { NOWHERE } from "../../task/still.js";
import { listPads } from "./portals.js";

/** Each cell is linked to the direction of its first move, or to -1 on the goal. */
export function* measureField(task: Task, grid: MoveGrid, meter: Meter): Work<Spread> {
  const { board, goal, avoid } = task;
  yield* grid.linkAll();
  const pads = board.cached(listPads);
  const spread = new Spread(board.size, grid.prices.isUniform && avoid === undefined && pads.cells.length === 0, meter);
  const { costs, links } = spread;
  const isOpen = (cell: number): boolean => grid.isPassable(cell) && avoid?.get(cell) !== Infinity;
  const padsOnto = new Map<number, number[]>();
  for (const pad of pads.cells) if (isOpen(board.tileAt(pad).jump)) addTo(padsOnto, board.tileAt(pad).jump, pad);
  // A goal with no exit has been met already, wherever the walker stands.
  const isWon = goal.exits.size === 0;
  for (const cell of isWon ? costs.keys() : goal.exits) if (grid.isPassable(cell)) spread.offer(cell, 0, -1);
  const expand = (cell: number): boolean => {
    // A step into a pad ends on its target.
    if (!pads.set.has(cell)) grid.offerStepsInto(spread, cell, costs[cell], avoid);
    for (const pad of padsOnto.get(cell) ?? []) grid.offerStepsInto(spread, pad, costs[cell], avoid);
    return false;
  };
  const expandGround = (cell: number): boolean => {
    grid.offerStepsInto(spread, cell, costs[cell], avoid);
    return false;
  };
  yield* spread.run(pads.cells.length === 0 ? expandGround : expand);
  for (const cell of strandedCells(task, grid)) {
    for (let direction = 0; direction < board.settings.moves; direction++) {
      const next = neighbourOf(board, cell, direction);
      if (next < 0 || !grid.allows(cell, next, direction)) continue;
      const { jump } = board.tileAt(next);
      const onward = jump < 0 ? costs[next] : isOpen(jump) ? costs[jump] : Infinity;
      const cost = onward + grid.priceOf(next, direction, avoid);
      if (cost >= costs[cell]) continue;
      costs[cell] = cost;
      links[cell] = direction;
    }
    if (!isWon && !goal.exits.has(cell)) continue;
    costs[cell] = 0;
    links[cell] = -1;
  }
  return spread;
}

/** The cells on which a walker may begin although it could not enter them, such as a shut door or deadly ground. */
function strandedCells(task: Task, grid: MoveGrid): number[] {
  const { board, progress } = task;
  const { cells, tiles, usedIds } = board;
  const mayStrand = tiles.map(({ isBare, isBarrier, isSolid }) => !isBare && !isBarrier && !isSolid);
  const stranded = [...progress.broken].filter((cell) => !board.tileAt(cell).isSolid && !grid.isPassable(cell));
  if (usedIds.some((id) => mayStrand[id])) {
    for (let cell = 0; cell < cells.length; cell++)
      if (mayStrand[cells[cell]] && !grid.isPassable(cell)) stranded.push(cell);
  }
  const blocks = new Set(firstBlocks({ ...task, start: NOWHERE }));
  return stranded.filter((cell) => !blocks.has(cell));
}
