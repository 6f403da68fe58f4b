/** Bytes → text, and places in a text. */

import { LevelError } from "./errors.js";
import { checkByteCount } from "./size-limits.js";

/** Reads UTF-8, or UTF-16 with a byte-order mark as Windows shells write it. */
export function toText(input: string | Uint8Array): string {
  if (typeof input !== "string" && !ArrayBuffer.isView(input)) {
    throw new LevelError(
      "bad-value",
      "The input must be text or a Uint8Array. Pass a level document to createLevel instead.",
    );
  }
  checkByteCount(input.length);
  if (typeof input === "string") return input.startsWith("\ufeff") ? input.slice(1) : input;
  const mark = (input[0] << 8) | input[1];
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(input);
  } catch {
    throw new LevelError("syntax", `The input is not valid ${encoding.toUpperCase()} text. Save it as UTF-8.`);
  }
}

/** Reads like "line 3, column 7". */
export function placeIn(text: string, offset: number): string {
  let [line, lineStart] = [1, 0];
  for (const end of text.slice(0, offset).matchAll(/\r\n?|\n/g))
    [line, lineStart] = [line + 1, end.index + end[0].length];
  return `line ${line}, column ${offset - lineStart + 1}`;
}
