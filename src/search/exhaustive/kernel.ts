/** The kernel of last resort: every level, every rule, no shortcut. */
import type { Task } from "../../level/task.js";
import type { Kernel, Searching } from "../kernel.js";
import type { Meter } from "../meter.js";
import { dijkstra } from "./dijkstra.js";
import { RuleSpace } from "./rule-space.js";

function* search(task: Task, meter: Meter): Searching {
  meter.kernel = "exhaustive";
  const solution = yield* dijkstra(new RuleSpace(task, meter), meter);
  if (solution === undefined) return undefined;
  const cells = [task.start];
  for (const cell of solution.labels) {
    const { teleport } = task.board.tileAt(cell);
    cells.push(cell);
    if (teleport >= 0) cells.push(teleport);
  }
  return { cost: solution.cost, cells };
}

export const exhaustiveKernel: Kernel = {
  supports: -1,
  isStable: true,
  attempt: (task, _terrain, meter) => search(task, meter),
};
