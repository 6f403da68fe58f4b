/** What an entry point is put together from. A bundle holds only the parts that its engine names. */

import type { Outline } from "../game/bare-route.js";
import type { RuleSet } from "../game/rule-set.js";
import type { Task } from "../game/task.js";
import type { Scan } from "../level/id-counts.js";
import type { Kernel } from "./kernel.js";
import type { Meter, Work } from "./meter.js";
import type { Run } from "./run.js";

/** Hears once of each cell within a budget, cheapest first. */
export type Visit = (cell: number, cost: number) => void;

/** The indexes that a level keeps for walkers whom nothing changes. Each method gives undefined for any other walker. */
export interface Indexes {
  prepare(task: Task): Work<void>;
  /** The commonest query of all, with no pause and no list of cells. */
  solveAtOnce(task: Task, run: Run): Outline | undefined;
  /** By cell: a number that two cells share just if each leads to the other. */
  componentsOf(task: Task): Int32Array | undefined;
  visitCells(task: Task, budget: number, meter: Meter, visit: Visit): Work<void> | undefined;
}

export interface Engine {
  readonly rules: RuleSet;
  /** Counts the tiles of a map. */
  readonly scan: Scan;
  /** In the order in which they are asked. The last one accepts every task. */
  readonly kernels: readonly Kernel[];
  readonly indexes?: Indexes;
}
