/** Every rule and every query, on the general kernel alone: no WebAssembly, no index and no second search for a verdict. */

import { boardBehind, Level } from "../api/compiled-level.js";
import { scanByLoop } from "../level/id-counts.js";
import type { LevelDocument, Query } from "../level/types.js";
import { RULES } from "../rules/index.js";
import type { Engine } from "../search/engine.js";
import { generalKernel } from "../search/routes/general/kernel.js";
import { now } from "../search/scheduler/clock.js";
import { beginSearch, type SolveResult } from "../search/search.js";

const LIGHT_ENGINE: Engine = { rules: RULES, scan: scanByLoop, kernels: [generalKernel] };

/**
 * As in "latchpath", whose functions take this level too. Its `prepare` has nothing to build.
 *
 * @example
 * console.log(createLevel({ map: ["a.@..A>"] }).width); // 7
 */
export function createLevel(document: LevelDocument | Level): Level {
  return document instanceof Level ? document : new Level(document, LIGHT_ENGINE);
}

/**
 * As in "latchpath", and as exact. It is slower on large maps, and reaches a limit sooner among many pickups or blocks.
 *
 * @example
 * console.log(solve({ map: ["a.@..A>"] }).cost); // 8
 */
export function solve(level: Level | LevelDocument, query: Query = {}): SolveResult {
  const began = now();
  return beginSearch(boardBehind(createLevel(level)), query, LIGHT_ENGINE, began).step() as SolveResult;
}
