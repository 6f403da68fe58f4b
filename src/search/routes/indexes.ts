import type { Outline } from "../../game/bare-route.js";
import type { Task } from "../../game/task.js";
import type { Meter, Work } from "../scheduler/meter.js";
import type { Run } from "../scheduler/run.js";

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
