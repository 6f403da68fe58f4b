/** Levels for the full engine. */

import type { Board } from "../level/board.js";
import type { LevelDocument } from "../level/types.js";
import { FULL_ENGINE } from "../search/full-engine.js";
import { boardBehind, Level } from "./compiled-level.js";

export { doubtsOf, Level } from "./compiled-level.js";

/** Not part of the public interface. */
export function boardOf(level: Level | LevelDocument): Board {
  return boardBehind(createLevel(level));
}

/**
 * Validates and compiles a level document, or throws a `LevelError`. The level serves any number of queries, and does
 * not follow later changes to the document. A level is returned as it is.
 *
 * @example
 * const level = createLevel({ map: ["@.>"] });
 * level.setTile({ x: 1, y: 0 }, { cost: 4 });
 * console.log(solve(level).cost); // 5
 */
export function createLevel(document: LevelDocument | Level): Level {
  return document instanceof Level ? document : new Level(document, FULL_ENGINE);
}
