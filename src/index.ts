export { cellsInReach, type DistanceField, distanceField, type Reach, turningPoints } from "./api/everyday.js";
export { createLevel, type Level } from "./api/level.js";
export { initialState, type LegalMove, legalMoves, type Replay, replay } from "./api/play.js";
export { type AsyncOptions, createSearch, solve, solveAsync } from "./api/solve.js";
export type { Direction } from "./level/directions.js";
export { LevelError, type LevelErrorCode } from "./level/errors.js";
export type * from "./level/types.js";
export type { LimitName, Slice } from "./search/run.js";
export type { Search, SearchProgress, SolveResult, Stats } from "./search/search.js";
