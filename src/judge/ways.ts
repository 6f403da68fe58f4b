/** The four straight directions, and where a step in each leads. */
import type { Direction } from "../index.js";

export const WAYS: readonly Direction[] = ["up", "down", "left", "right"];
export const DX: readonly number[] = [0, 0, -1, 1];
export const DY: readonly number[] = [-1, 1, 0, 0];
