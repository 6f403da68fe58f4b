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
