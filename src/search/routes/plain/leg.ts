/** What the searches for one leg have in common. */

import type { FoundCells } from "../../scheduler/meter.js";
import type { Prices } from "../../task/prices.js";

export const SEARCHING = 0;
export const REACHED = 1;
export const EXHAUSTED = 2;

export interface Leg {
  readonly expansions: number;
  readonly lowerBound: number;
  advance(count: number): number;
  /** After `REACHED`, once. */
  route(): FoundCells;
}

/** It knows the ground alone, and nothing of what a query avoids. */
export interface Index extends Leg {
  readonly kernel: string;
  /** False if it cannot take this query. */
  begin(start: number, goal: number): boolean;
}

/** Weighs the cost so far a little less, as `Prices.costWeight` does, unless the extra costs are too large for that. */
export function costWeight(prices: Prices, avoid: ReadonlyMap<number, number> | undefined): number {
  if (avoid !== undefined) for (const extra of avoid.values()) if (extra > 1e6 && extra < Infinity) return 1;
  return prices.costWeight;
}
