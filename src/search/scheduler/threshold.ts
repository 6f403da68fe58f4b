/**
 * A threshold is a number that changes only the speed of a search: from what size a shortcut is taken, or how long a
 * turn lasts. Tests draw every one at random, so that small levels reach all the code and pause everywhere.
 */

export interface Threshold {
  readonly name: string;
  value: number;
  readonly usual: number;
  /** The values that tests try besides. */
  readonly trials: readonly number[];
}

export const THRESHOLDS: Threshold[] = [];

export function threshold(name: string, usual: number, trials: readonly number[]): Readonly<Threshold> {
  const made = { name, value: usual, usual, trials };
  THRESHOLDS.push(made);
  return made;
}
