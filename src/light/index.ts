export type { Level } from "../api/compiled-level.js";
export { LevelError } from "../level/errors.js";
export type { LevelDocument, Point, Query, Route, TileSpec } from "../level/types.js";
export type { SolveResult } from "../search/search.js";
export { createLevel, solve } from "./solve.js";
