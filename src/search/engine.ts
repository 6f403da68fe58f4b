/** What an entry point is put together from. A bundle holds only the parts that its engine names. */

import type { RuleSet } from "../game/rule-set.js";
import type { Scan } from "../level/id-counts.js";
import type { Indexes } from "./routes/indexes.js";
import type { Kernel } from "./routes/kernel.js";

export interface Engine {
  readonly rules: RuleSet;
  /** Counts the tiles of a map. */
  readonly scan: Scan;
  /** In the order in which they are asked. The last one accepts every task. */
  readonly kernels: readonly Kernel[];
  readonly indexes?: Indexes;
}
