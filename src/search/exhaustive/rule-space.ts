/** Every (cell, progress) pair of a game as a numbered state, with successors straight from the rules. */
import { isWon } from "../../level/goal.js";
import type { Progress } from "../../level/progress.js";
import { move } from "../../level/rules.js";
import type { Task } from "../../level/task.js";
import type { Meter } from "../meter.js";
import { PairTable } from "../tables/pair-table.js";
import type { Space } from "./dijkstra.js";

/** Measured on V8: the three collections of a Progress, and each entry in them. */
const [PROGRESS_BYTES, ENTRY_BYTES] = [900, 80];

export class RuleSpace implements Space {
  private readonly states: PairTable;
  private readonly progresses: Progress[] = [];
  private readonly idsByKey = new Map<string, number>();

  constructor(
    private readonly task: Task,
    private readonly meter: Meter,
  ) {
    this.states = new PairTable(meter);
    this.states.idOf(task.start, this.idOf(task.progress));
  }

  cellOf(state: number): number {
    return this.states.first(state);
  }

  isGoal(state: number): boolean {
    return isWon(this.task.goal, this.progresses[this.states.second(state)], this.states.first(state));
  }

  /** A move's label is the cell that it enters. */
  expand(state: number, visit: (next: number, cost: number, label: number) => void): void {
    const { task, states } = this;
    const [cell, id] = [states.first(state), states.second(state)];
    const progress = this.progresses[id];
    for (let direction = 0; direction < task.board.rules.moves; direction++) {
      const made = move(task, progress, cell, direction);
      if (!made.legal) continue;
      const next = states.idOf(made.landed, made.progress === progress ? id : this.idOf(made.progress));
      visit(next, made.cost, made.entered);
    }
  }

  private idOf(progress: Progress): number {
    const { inventory, entered, broken, checkpoints, via } = progress;
    const key = JSON.stringify([
      [...inventory].sort(([a], [b]) => (a < b ? -1 : 1)),
      [...entered.keys()].map((entry) => JSON.stringify(entry)).sort(),
      [...broken].sort(),
      Math.min(checkpoints, this.task.goal.checkpoints.length),
      via,
    ]);
    let id = this.idsByKey.get(key);
    if (id === undefined) {
      this.meter.reserve(PROGRESS_BYTES + key.length * 2 + (inventory.size + entered.size + broken.size) * ENTRY_BYTES);
      id = this.progresses.push(progress) - 1;
      this.idsByKey.set(key, id);
    }
    return id;
  }
}
