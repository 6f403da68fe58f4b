/** Cuts a map that is given as one text into rows, forgiving the ways in which editors save text. */

import { LevelError } from "./errors.js";
import { checkCellCount, countSymbols, MAX_CELLS, tooManyCells } from "./size-limits.js";
import { countCodePoints, lineAndColumn } from "./text.js";
import type { Doubt } from "./types.js";
import { looksTitled, unevenText } from "./uneven-rows.js";

interface TextRows {
  rows: string[];
  /** Where the top-left cell stood in the text, both from 1. */
  line: number;
  column: number;
  doubts: Doubt[];
}

/** Where blanks are the floor and no wall shuts the edge, those columns may have held a way round. */
const droppedColumns = (rows: readonly string[]): Doubt => ({
  code:
    rows.some((row) => row.includes(" ")) && rows.some((row) => /^[^#]|[^#]$/.test(row))
      ? "ambiguous-input"
      : "doubtful-input",
  message: 'Blank columns at the edge of the map were taken for a margin, and dropped. Write floor as ".".',
});

const titleAt = (line: number): Doubt => ({
  code: "ambiguous-input",
  message: `Line ${line} looks like a title, but was read as a row. If it is one, remove it.`,
});

function isBlank(code: number): boolean {
  return code === 32 || code === 9;
}

function leadingBlanks(line: string): number {
  let count = 0;
  while (isBlank(line.charCodeAt(count))) count++;
  return count;
}

function trailingBlanks(line: string): number {
  let count = 0;
  while (isBlank(line.charCodeAt(line.length - 1 - count))) count++;
  return count;
}

/** The text may be cut short. */
function checkTextSize(text: string): void {
  if (text.length <= MAX_CELLS) return;
  const body = text.trim();
  const isTall = (): boolean => lineAndColumn(body, Math.min(body.length, MAX_CELLS * 4)).line > MAX_CELLS;
  if (countSymbols(body, 0, body.length) > MAX_CELLS || isTall()) throw tooManyCells();
}

/** The lines from the first that holds anything to the last, and how many stand before them. */
function cutLines(text: string): { rows: string[]; first: number } {
  const start = text.search(/[^ \t\r\n]/);
  if (start < 0) throw new LevelError("empty-map", 'The map is empty. Give it at least one row, such as "@.>".');
  let end = text.length;
  while (" \t\r\n".includes(text[end - 1])) end--;
  while (isBlank(text.charCodeAt(end))) end++;
  const { line, column } = lineAndColumn(text, start);
  const body = text.slice(start - column + 1, end);
  return { rows: body.split(body.includes("\r") ? /\r\n?|\n/ : "\n", MAX_CELLS + 1), first: line - 1 };
}

/** `fileLine` is the line of a file at which the text begins, where that is known. */
export function readTextRows(text: string, fileLine?: number): TextRows {
  checkTextSize(text);
  const { rows, first } = cutLines(text.startsWith("\ufeff") ? text.slice(1) : text);
  const hasContent = (line: string): boolean => leadingBlanks(line) < line.length;
  const lengths = rows.map(countCodePoints);
  let left = Infinity;
  let right = 0;
  rows.forEach((row, y) => {
    if (!hasContent(row)) return;
    left = Math.min(left, leadingBlanks(row));
    right = Math.max(right, lengths[y] - trailingBlanks(row));
  });
  checkCellCount(right - left, rows.length);
  const line = first + (fileLine ?? 1);
  const nameRow = (y: number): string => `Row ${y + 1} of the map (line ${line + y}${fileLine ? "" : " of its text"})`;
  if (lengths.some((length) => length < right)) throw unevenText(rows, left, nameRow, line);

  const cut = rows.map((row, y) => row.slice(left, row.length - (lengths[y] - right)));
  const dropped = left > 0 || lengths.every((length) => length > right);
  const doubts: Doubt[] = [];
  if (dropped && !text.includes(".")) doubts.push(droppedColumns(cut));
  if (looksTitled(rows)) doubts.push(titleAt(line));
  return { rows: cut, line, column: left + 1, doubts };
}
