/** The stated limits on input, and their refusals. */
import { LevelError } from "./errors.js";

export const MAX_CELLS = 16_777_216;
export const MAX_BYTES = 256 * 1024 * 1024;
export const MAX_DEPTH = 64;

export function checkCellCount(width: number, height: number): void {
  if (width * height <= MAX_CELLS) return;
  throw new LevelError(
    "too-large",
    `The map has ${width}×${height} cells, and the limit is 16,777,216. Split it into smaller levels.`,
  );
}

export function tooManyCells(): LevelError {
  return new LevelError(
    "too-large",
    "The map has more cells than the limit of 16,777,216. Split it into smaller levels.",
  );
}

/**
 * A lower bound on the cells that a part of a text spells: its code points, except blanks and line ends. With
 * `hasEscapes` a backslash hides the five characters after it. It stops counting once it is past the limit.
 */
export function countSymbols(text: string, from: number, to: number, hasEscapes = false): number {
  let count = 0;
  for (let index = from; index < to && count <= MAX_CELLS; index++) {
    const code = text.charCodeAt(index);
    if (code === 92 && hasEscapes) index += 5;
    else if (code > 32 && (code & 0xfc00) !== 0xdc00) count++;
  }
  return count;
}

export function checkByteCount(count: number): void {
  if (count > MAX_BYTES)
    throw new LevelError("too-large", "The input is larger than 256 MB. Split it into smaller levels.");
}

export function tooDeep(place: string): LevelError {
  return new LevelError("too-large", `The document is nested more than ${MAX_DEPTH} deep at ${place}. Flatten it.`);
}
