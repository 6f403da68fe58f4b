/** `JSON.parse` has no limits, hides a repeated key and does not always say where a fault is. A visit before it does. */
// package.json sends bundlers to its ES modules, since they cannot follow the calls of `require` in its main file.
import { type JSONVisitor, printParseErrorCode, visit } from "#jsonc-parser";
import { LevelError } from "../level/errors.js";
import { countSymbols, MAX_BYTES, MAX_CELLS, MAX_DEPTH, tooDeep, tooManyCells } from "../level/size-limits.js";
import { placeIn } from "../level/text.js";

/** What is parsed is held to the limit on bytes too. A number counts as a tile's does in Tiled. */
const VALUE_BYTES = 4;
const CONTAINER_BYTES = 32;
/** A set cannot grow without end. */
const MOST_KEYS = 2 ** 20;
const CURE = "Use double quotes, one comma between entries and none after the last, and no comments.";

function visitorFor(text: string): JSONVisitor {
  const commas = new Int32Array(MAX_DEPTH + 1);
  const keys = Array.from({ length: MAX_DEPTH + 1 }, () => new Set<string>());
  let depth = 0;
  let bytes = 0;
  // The depth of the map's rows while the visit is inside the map, and a lower bound on its cells.
  let rowDepth = /^\s*\[/.test(text) ? 1 : Infinity;
  let cells = 0;
  const refuse = (offset: number, cause: string, cure: string): never => {
    throw new LevelError("syntax", `Invalid JSON at ${placeIn(text, offset)}: ${cause}. ${cure}`);
  };
  const spend = (count: number): void => {
    bytes += count;
    if (bytes <= MAX_BYTES) return;
    throw new LevelError(
      "too-large",
      "The document's values would take more than 256 MB. Split it into smaller levels.",
    );
  };
  const enter = (offset: number): void => {
    if (++depth > MAX_DEPTH) throw tooDeep(placeIn(text, offset));
    commas[depth] = 0;
    if (keys[depth].size > 0) keys[depth].clear();
    spend(CONTAINER_BYTES);
  };
  const leave = (): void => {
    depth--;
  };
  return {
    onArrayBegin: enter,
    onObjectBegin: enter,
    onArrayEnd: leave,
    onObjectEnd: leave,
    onSeparator(mark: string): void {
      if (mark !== ",") return;
      if (++commas[depth] >= MAX_CELLS) throw tooManyCells();
      spend(VALUE_BYTES);
    },
    onObjectProperty(key: string, offset: number): void {
      if (keys[depth].has(key)) refuse(offset, "this key is used twice", "Keep one of the two.");
      if (keys[depth].size < MOST_KEYS) keys[depth].add(key);
      if (depth === 1) rowDepth = key === "map" ? 2 : Infinity;
    },
    onLiteralValue(value: unknown, offset: number, length: number): void {
      if (depth > rowDepth) cells++;
      else if (rowDepth < Infinity && typeof value === "string")
        cells += countSymbols(text, offset + 1, offset + length - 1, true);
      if (cells > MAX_CELLS) throw tooManyCells();
    },
    onError(code: number, offset: number): void {
      const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
      refuse(offset, cause.toLowerCase(), CURE);
    },
  };
}

export function readJson(text: string): unknown {
  visit(text, visitorFor(text), { disallowComments: true });
  return JSON.parse(text);
}
