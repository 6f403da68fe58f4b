/** Where the goal cannot be reached: the cheapest route to a cell that is as close to it as any, walls aside. */
import { LevelError } from "../level/errors.js";
import { hasStopsAhead, type Task, withExits } from "../level/task.js";
import { searchTask } from "./choose.js";
import type { Searching } from "./kernel.js";
import type { Meter } from "./meter.js";
import { knownGround } from "./plain/ground.js";
import { isPlain } from "./plain/kernel.js";
import { visitCells } from "./reach.js";
import { terrainOf } from "./terrain.js";

class Closest {
  cells: number[] = [];
  gap = Infinity;

  constructor(private readonly task: Task) {}

  consider(cell: number): void {
    const { width, rules } = this.task.board;
    let gap = Infinity;
    for (const exit of this.task.goal.exits) {
      const across = Math.abs((cell % width) - (exit % width));
      const along = Math.abs(Math.floor(cell / width) - Math.floor(exit / width));
      const both = Math.min(across, along);
      gap = Math.min(gap, across + along - 2 * both + both * (rules.moves === 8 ? rules.diagonal : 2));
    }
    if (gap < this.gap - 1e-9) [this.gap, this.cells] = [gap, []];
    if (gap < this.gap + 1e-9 && !this.cells.includes(cell)) this.cells.push(cell);
  }

  /** Looks at growing squares around the goal, until none further out can be closer. */
  searchRings(components: Int32Array): void {
    const { board, goal, start } = this.task;
    const { width, height } = board;
    for (let radius = 0; radius <= this.gap; radius++) {
      for (const exit of goal.exits) {
        const [centreX, centreY] = [exit % width, Math.floor(exit / width)];
        for (let y = Math.max(0, centreY - radius); y <= Math.min(height - 1, centreY + radius); y++) {
          const step = Math.abs(y - centreY) === radius ? 1 : 2 * radius;
          for (let x = centreX - radius; x <= centreX + radius; x += step) {
            if (x >= 0 && x < width && components[y * width + x] === components[start]) this.consider(y * width + x);
          }
        }
      }
    }
  }
}

/** The components say exactly what can be reached only while they are up to date and every move can be undone. */
function exactComponents(task: Task): Int32Array | undefined {
  const terrain = terrainOf(task);
  const ground = isPlain(terrain) && task.avoid === undefined ? knownGround(task.board, terrain) : undefined;
  const isExact = ground?.isIndexed && ground.grid.into === ground.grid.out && ground.grid.isPassable(task.start);
  return isExact ? ground.components : undefined;
}

function* approach(task: Task, meter: Meter): Searching {
  const found = yield* searchTask(task, meter);
  if (found !== undefined) return found;
  const closest = new Closest(task);
  const components = exactComponents(task);
  if (components !== undefined) closest.searchRings(components);
  else {
    yield* visitCells(task, meter, (cell) => {
      closest.consider(cell);
      return false;
    });
  }
  meter.isApproaching = true;
  const nearest = yield* searchTask(
    withExits(
      task,
      closest.cells.sort((a, b) => a - b),
    ),
    meter,
  );
  return nearest && { ...nearest, isNearest: true };
}

export function searchOrApproach(task: Task, meter: Meter): Searching {
  if (hasStopsAhead(task) || task.progress.uncollected > 0 || task.goal.exits.size === 0) {
    throw new LevelError(
      "unsupported",
      '"nearest" needs a goal that is only a place. Use it with "to", and without "via", checkpoints or "collect".',
    );
  }
  return approach(task, meter);
}
