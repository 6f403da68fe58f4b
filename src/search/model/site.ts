/** A stateful cell's rules in terms of packed counters. They mirror `level/rules.ts`, and are tested against it. */
import type { Counter } from "./situation.js";

export interface Amount {
  readonly counter: Counter;
  readonly count: number;
}

const NONE: readonly never[] = [];

export class Site {
  needs: readonly Amount[] = NONE;
  forbids: readonly Counter[] = NONE;
  toll: readonly Amount[] = NONE;
  /** The toll, `spends` and a break together. */
  firstPrice: readonly Amount[] = NONE;
  gives: readonly Amount[] = NONE;
  toggles: Counter | undefined = undefined;
  /** Set by the first entry. A pickup that fills its counters to the brim needs none. */
  entry: Counter | undefined = undefined;
  /** Set by breaking it, for a wall in a group: walls break singly. */
  wall: Counter | undefined = undefined;
  /** Its first entry is noted in the list of holes, since there are too many such cells for a flag each. */
  isHole = false;
  /** Its first entry has a price and does nothing else, and holding more of that price never hurts. */
  isLock = false;
  isGrouped = false;
  mustCollect = false;
  stages: readonly number[] = NONE;
  isExit = false;
  isLanding = false;
  teleport = -1;
  /** Its number among the points of interest, or else among the fields; -1 otherwise. */
  node = -1;
  field = -1;
}

export function holdsAll(words: Int32Array, amounts: readonly Amount[]): boolean {
  for (let index = 0; index < amounts.length; index++) {
    if (amounts[index].counter.read(words) < amounts[index].count) return false;
  }
  return true;
}

export function addAll(words: Int32Array, amounts: readonly Amount[], sign: number): void {
  for (let index = 0; index < amounts.length; index++) {
    const { counter, count } = amounts[index];
    counter.add(words, Math.min(sign * count, counter.most - counter.read(words)));
  }
}

export function hasRoom(words: Int32Array, amounts: readonly Amount[]): boolean {
  for (let index = 0; index < amounts.length; index++) {
    if (amounts[index].counter.read(words) < amounts[index].counter.most) return true;
  }
  return false;
}

export function countOf(amounts: readonly Amount[], counter: Counter): number {
  for (const amount of amounts) if (amount.counter === counter) return amount.count;
  return 0;
}
