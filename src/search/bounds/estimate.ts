import type { PackedState } from "../../game/state.js";

/** A lower bound on the cost of winning from a cell, in the situation of `state`, which is one move from `before` at most. */
export type Estimate = (cell: number, state: PackedState, before: PackedState) => number;
