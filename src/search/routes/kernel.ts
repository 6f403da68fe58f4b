import type { Task } from "../../game/task.js";
import type { Found, Meter, Work } from "../scheduler/meter.js";
import type { Passability } from "../task/passability.js";

/** A least route, or undefined once it is proved that there is none. */
export type Searching<Result extends Found = Found> = Work<Result | undefined>;

export interface Kernel {
  /** The features of the rules that it handles. A level with any other, such as a rule added later, goes to the next kernel. */
  readonly supports: number;
  /** Whether it may run under `stableRoute`, and whether it reads `Task.avoid` itself. */
  readonly isStable: boolean;
  readonly avoids?: boolean;
  /** Begins a search, or declines if its further preconditions do not hold. */
  attempt(task: Task, passability: Passability, meter: Meter): Searching | undefined;
}
