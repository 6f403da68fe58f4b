/** The least cost from every cell to the goal, for a walker whom nothing changes. */

import { neighbourOf } from "../../../level/directions.js";
import { lowestBit, ShortestPaths } from "../../graph/index.js";
import type { Meter, Work } from "../../scheduler/index.js";
import { type CompiledTask, type MoveGrid, padsOf, strandedCells } from "../../task/index.js";

/** Goals, and what it costs to end on each. */
export interface Sources {
  readonly cells: Iterable<number>;
  costOf(cell: number): number;
  readonly areAlike: boolean;
}

/** A goal with no exit has been met already, wherever the walker stands. */
export function exitsOf({ exits, board }: CompiledTask): Sources {
  return {
    cells: exits.size === 0 ? board.cells.keys() : exits,
    costOf: (cell) => (exits.size === 0 || exits.has(cell) ? 0 : Infinity),
    areAlike: true,
  };
}

/**
 * Every cell is a goal, and the better the further it lies from those of a field. Most are beaten by a step to a neighbour, and are
 * left out, so that the heap stays as small as in any field.
 */
export function refugesFrom(
  costs: Float64Array,
  factor: number,
  { avoid, board }: CompiledTask,
  grid: MoveGrid,
): Sources {
  const costOf = (cell: number): number => (costs[cell] === Infinity ? Infinity : 0 - factor * costs[cell]);
  const { landings } = padsOf(board);
  const cells: number[] = [];
  for (let cell = 0; cell < costs.length; cell++) {
    let isBeaten = costs[cell] === Infinity;
    for (let ways = grid.out[cell]; ways !== 0 && !isBeaten; ways &= ways - 1) {
      const next = grid.next(cell, lowestBit(ways));
      isBeaten = !landings.has(next) && costOf(next) + grid.priceOf(next, lowestBit(ways), avoid) < costOf(cell);
    }
    if (!isBeaten) cells.push(cell);
  }
  return { cells, costOf, areAlike: false };
}

/** Each cell is linked to the direction of its first move, or to -1 where it is best to stay. */
export function* measureField(task: CompiledTask, grid: MoveGrid, sources: Sources, meter: Meter): Work<ShortestPaths> {
  const { board, avoid } = task;
  yield* grid.linkAll();
  const { landings, onto } = padsOf(board);
  const hasPads = landings.size > 0;
  const paths = new ShortestPaths(
    board.size,
    grid.prices.isUniform && avoid === undefined && !hasPads && sources.areAlike,
    meter,
  );
  const { costs, links } = paths;
  const isOpen = (cell: number): boolean => grid.isPassable(cell) && avoid?.get(cell) !== Infinity;
  for (const cell of sources.cells) if (grid.isPassable(cell)) paths.offer(cell, sources.costOf(cell), -1);
  yield* paths.run((cell) => {
    meter.states++;
    // A step into a pad ends on its landing.
    if (!hasPads || !landings.has(cell)) grid.offerStepsInto(paths, cell, costs[cell], avoid);
    if (hasPads && isOpen(cell))
      for (const pad of onto.get(cell) ?? []) grid.offerStepsInto(paths, pad, costs[cell], avoid);
    return false;
  });
  for (const cell of strandedCells(task, grid)) {
    for (let direction = 0; direction < board.settings.moves; direction++) {
      const next = neighbourOf(board, cell, direction);
      if (next < 0 || !grid.allows(cell, next, direction)) continue;
      const landing = landings.get(next) ?? next;
      const cost = isOpen(landing) ? costs[landing] + grid.priceOf(next, direction, avoid) : Infinity;
      if (cost >= costs[cell]) continue;
      costs[cell] = cost;
      links[cell] = direction;
    }
    if (sources.costOf(cell) > costs[cell]) continue;
    costs[cell] = sources.costOf(cell);
    links[cell] = -1;
  }
  return paths;
}
