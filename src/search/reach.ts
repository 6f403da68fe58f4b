/** The least cost of standing on each cell, whatever is held on arrival. */
import { withAvoidedTiles } from "../level/avoid.js";
import { type Task, withExits } from "../level/task.js";
import { dijkstra, type Space } from "./exhaustive/dijkstra.js";
import { RuleSpace } from "./exhaustive/rule-space.js";
import { lowestBit, type MoveGrid } from "./grid/moves.js";
import type { Meter, Work } from "./meter.js";
import { groundFor } from "./plain/ground.js";
import { isPlain } from "./plain/kernel.js";
import { PairTable } from "./tables/pair-table.js";
import { kindAt, SOLID, terrainOf } from "./terrain.js";

type CellSpace = Space & { cellOf(state: number): number };

/** Its states are numbered as they are met, so a small reach costs little on a large map. */
function plainSpace({ start, avoid }: Task, grid: MoveGrid, meter: Meter): CellSpace {
  const states = new PairTable(meter);
  states.idOf(start, 0);
  return {
    cellOf: (state) => states.first(state),
    isGoal: () => false,
    expand(state, visit) {
      const cell = states.first(state);
      for (let ways = grid.waysFrom(cell); ways !== 0; ways &= ways - 1) {
        const direction = lowestBit(ways);
        const next = cell + grid.offsets[direction];
        const cost = grid.costOf(next, direction) + (avoid?.get(next) ?? 0) * grid.prices.factors[direction];
        if (cost < Infinity) visit(states.idOf(next, 0), cost, next);
      }
    },
  };
}

/** Tells `visit` of arrivals in order of cost, until it returns true. With state, a cell may come more than once. */
export function* visitCells(task: Task, meter: Meter, visit: (cell: number, cost: number) => boolean): Work<void> {
  const terrain = terrainOf(task);
  const space =
    isPlain(terrain) && kindAt(task, terrain, task.start) !== SOLID
      ? plainSpace(task, (yield* groundFor(task.board, terrain, meter)).grid, meter)
      : new RuleSpace(withExits(withAvoidedTiles(task), []), meter);
  yield* dijkstra(
    { isGoal: (state, cost) => visit(space.cellOf(state), cost), expand: space.expand.bind(space) },
    meter,
  );
}
