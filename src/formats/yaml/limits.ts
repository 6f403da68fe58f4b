/** The limits that the YAML library has no option for. */
import { LevelError } from "../../level/errors.js";
import { MAX_BYTES, MAX_CELLS, MAX_DEPTH, tooDeep, tooManyCells } from "../../level/size-limits.js";

/** The cells of the largest matrix, and some thousand values for its rules. Its rows come on top. */
const MOST_VALUES = 16_789_000;
/** With its aliases written out, a document is held to the limit on bytes, and a value counts for this many. */
const VALUE_BYTES = 8;
const MOST_REPEATED_BYTES = MAX_BYTES / 4;

function tooLarge(cause: string): LevelError {
  return new LevelError("too-large", `The YAML document has ${cause}. Write it as JSON, or make it smaller.`);
}

/** A quoted text, a comment, or as its group a mark that begins a cell and not a row. */
const IN_MATRIX = /"[^"\n]*"|'[^'\n]*'|#.*|([,[]|-\s)(?!\s*(?:[[\]#]|-\s))/g;

/** The text of the level's `map`, if that is a list of lists. */
function findMatrix(text: string): string {
  const start = text.search(/^"?map"?:\s+(#.*[\r\n]\s*){0,1000}(\[\s*\[|-\s+(\[|-\s))/m);
  return start < 0 ? "" : text.slice(start).split(/\n(?=[\w$"'])/, 1)[0];
}

/** A lower bound. */
function countCells(matrix: string): number {
  let cells = 0;
  for (const [, mark] of matrix.matchAll(IN_MATRIX)) if (mark !== undefined && ++cells > MAX_CELLS) break;
  return cells;
}

function countMatches(pattern: RegExp, text: string, most: number): number {
  let count = 0;
  while (count < most && pattern.test(text)) count++;
  return count;
}

/** The library holds every value before it returns any, so the marks that can begin one are counted first. */
export function checkValueCount(text: string): void {
  if (text.length <= MAX_CELLS) return;
  const count = countMatches(/[,[{]|[-?:]\s/g, text, MOST_VALUES + MAX_CELLS + 1);
  if (count <= MAX_CELLS) return;
  const matrix = findMatrix(text);
  const cells = countCells(matrix);
  if (cells > MAX_CELLS) throw tooManyCells();
  const rows = countMatches(/[-,[]\s*(?=\[|-\s)/g, matrix, cells);
  if (count - rows > MOST_VALUES) throw tooLarge("more than 16,789,000 values besides the rows of its map");
}

interface Extent {
  readonly bytes: number;
  readonly depth: number;
}

/** An alias is the same object again, so each is measured once however often it stands. */
export function checkExpansion(root: unknown, writtenBytes: number): void {
  const known = new Map<object, Extent>();
  const measure = (value: unknown, above: number): Extent => {
    if (typeof value !== "object" || value === null)
      return { bytes: VALUE_BYTES + (typeof value === "string" ? value.length : 0), depth: 0 };
    if (above + (known.get(value)?.depth ?? 1) > MAX_DEPTH) throw tooDeep("an alias");
    if (!known.has(value)) {
      let bytes = VALUE_BYTES;
      let depth = 0;
      for (const [key, inner] of Object.entries(value)) {
        const extent = measure(inner, above + 1);
        bytes += extent.bytes + (Array.isArray(value) ? 0 : key.length);
        depth = Math.max(depth, extent.depth);
      }
      known.set(value, { bytes, depth: depth + 1 });
    }
    return known.get(value) as Extent;
  };
  if (measure(root, 0).bytes > writtenBytes * VALUE_BYTES + MOST_REPEATED_BYTES)
    throw tooLarge("aliases that repeat more than 64 MB");
}
