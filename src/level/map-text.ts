/** Cuts a map that is given as one text into rows, forgiving the ways in which editors save text. */
import { LevelError } from "./errors.js";
import { checkCellCount } from "./size-limits.js";

export interface TextRows {
  rows: string[];
  /** Where the top-left cell stood in the text, both from 1. */
  line: number;
  column: number;
  warnings: string[];
}

export function countCodePoints(text: string): number {
  let count = text.length;
  if (!/[\ud800-\udbff]/.test(text)) return count;
  for (let index = 0; index < text.length; index++) {
    if ((text.codePointAt(index) as number) > 0xffff) count--;
  }
  return count;
}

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

function splitLines(text: string): string[] {
  const body = text.startsWith("\ufeff") ? text.slice(1) : text;
  return body.includes("\r") ? body.split(/\r\n?|\n/) : body.split("\n");
}

export function readTextRows(text: string): TextRows {
  const lines = splitLines(text);
  const hasContent = (line: string): boolean => leadingBlanks(line) < line.length;
  const first = lines.findIndex(hasContent);
  if (first < 0) throw new LevelError("empty-map", 'The map is empty. Give it at least one row, such as "@.>".');
  const rows = lines.slice(first, lines.findLastIndex(hasContent) + 1);

  const lengths = rows.map(countCodePoints);
  let [left, right] = [Infinity, 0];
  rows.forEach((row, y) => {
    if (!hasContent(row)) return;
    left = Math.min(left, leadingBlanks(row));
    right = Math.max(right, lengths[y] - trailingBlanks(row));
  });
  checkCellCount(right - left, rows.length);
  const short = lengths.findIndex((length) => length < right);
  if (short >= 0) throw raggedText(rows, first, short, left, right);

  const dropped = left > 0 || lengths.every((length) => length > right);
  const warnings =
    dropped && !text.includes(".")
      ? ['Blank columns at the edge of the map were dropped. If they are floor, write them as ".".']
      : [];
  return {
    rows: rows.map((row, y) => row.slice(left, row.length - (lengths[y] - right))),
    line: first + 1,
    column: left + 1,
    warnings,
  };
}

function raggedText(rows: string[], first: number, short: number, left: number, right: number): LevelError {
  const widthOf = (row: string): number => Math.max(0, countCodePoints(row) - left);
  const widest = rows.findIndex((row) => countCodePoints(row) - trailingBlanks(row) === right);
  const rest = rows.slice(1).filter((row) => leadingBlanks(row) < row.length);
  const titled = rest.length > 1 && rest.every((row) => widthOf(row) === widthOf(rest[0]));
  const cure =
    titled && widthOf(rows[0]) !== widthOf(rest[0])
      ? `If line ${first + 1} is a title or a header, remove it; otherwise make the rows equally long.`
      : 'Fill the row with "." or "#", or remove it if it is no part of the map.';
  return new LevelError(
    "ragged-map",
    `Row ${short + 1} of the map (line ${first + short + 1}) has ${widthOf(rows[short])} cells, ` +
      `but row ${widest + 1} has ${right - left}. ${cure}`,
  );
}
