import { distance } from "fastest-levenshtein";

/** The stable part of a {@link LevelError}. The set may grow. */
export type LevelErrorCode =
  | "syntax"
  | "unknown-format"
  | "newer-format"
  | "unknown-field"
  | "missing-field"
  | "bad-value"
  | "empty-map"
  | "ragged-map"
  | "unknown-symbol"
  | "several-starts"
  | "bad-teleport"
  | "bad-toggle"
  | "outside-map"
  | "no-start"
  | "start-on-wall"
  | "no-goal"
  | "too-large"
  | "missing-file"
  | "unsupported"
  | "level-changed";

/** Bad input. The message names the cause, the place and the cure. */
export class LevelError extends Error {
  override readonly name = "LevelError";
  readonly code: LevelErrorCode;

  constructor(code: LevelErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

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

/** A short rendering of any value, for messages. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (Array.isArray(value)) return value.length === 0 ? "an empty list" : "a list";
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** The cure for a misspelt name: the nearest known one, or else all of them. */
export function suggest(name: string, known: readonly string[]): string {
  const typed = name.slice(0, 64).toLowerCase();
  let nearest: string | undefined;
  let least = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const candidate of known) {
    const edits = distance(typed, candidate.toLowerCase());
    if (edits < least && edits < candidate.length) [nearest, least] = [candidate, edits];
  }
  return nearest === undefined ? `Use one of: ${known.join(", ")}.` : `Did you mean "${nearest}"?`;
}
