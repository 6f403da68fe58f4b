/** A Sokoban level, picked from a collection in the text format or in XML. */

import { neighbourOf } from "../level/directions.js";
import { LevelError } from "../level/errors.js";
import { plural, show } from "../level/phrases.js";
import { checkCellCount, MAX_CELLS, MAX_DEPTH, tooManyCells } from "../level/size-limits.js";
import type { Doubt, LevelDocument, TileSpec } from "../level/types.js";
import { doubtful } from "./scene/scene.js";
import { isSlc, splitSlc } from "./sokoban-slc.js";
import { NO_SYMBOL, type Puzzle, splitSok } from "./sokoban-sok.js";

const LEGEND: Readonly<Record<string, TileSpec>> = {
  "#": { wall: true, unbreakable: true },
  $: { block: true },
  "*": { block: true, target: true },
  o: { target: true },
  "+": { start: true, target: true },
};
/** The format's target and its other spellings, in the symbols of the document. */
// biome-ignore format: a table
const SPELLINGS: Readonly<Record<string, string>> = {
  ".": "o", " ": ".", "-": ".", _: ".", "\u00a0": ".", p: "@", P: "+", b: "$", B: "*",
};

const splitPuzzles = (text: string): Puzzle[] => (isSlc(text) ? splitSlc(text) : splitSok(text));

function choose(puzzles: readonly Puzzle[], wanted: string | undefined, doubts: Doubt[]): Puzzle {
  if (puzzles.length === 0)
    throw new LevelError("empty-map", 'The input holds no Sokoban level. Give it rows such as "#@$.#".');
  if (wanted === undefined) {
    if (puzzles.length > 1)
      doubts.push({
        code: "unread-level",
        message: `The file holds ${puzzles.length} levels, and the first was read. Pick another with --level.`,
      });
    return puzzles[0];
  }
  const titled = puzzles.find(({ title }) => title?.toLowerCase() === wanted.trim().toLowerCase());
  const puzzle = titled ?? (/^#?\d+$/.test(wanted) ? puzzles[Number(wanted.replace("#", "")) - 1] : undefined);
  if (puzzle !== undefined) return puzzle;
  throw new LevelError(
    "bad-value",
    `The file has no level ${show(wanted)}. Name a title, or a number from 1 to ${puzzles.length}.`,
  );
}

/** Undoes run-length encoding, as in "3#|#2(-$)#". Brackets are undone from the inside out. */
function expand(encoded: string): string {
  let { length } = encoded;
  const repeat = (whole: string, count: string, part: string): string => {
    const times = count === "" ? 1 : Math.min(Number(count), MAX_CELLS + 1);
    length += times * part.length - whole.length;
    if (length > 2 * MAX_CELLS) throw tooManyCells();
    return part.repeat(times);
  };
  let text = encoded.replace(/(?<!\d)(\d+)([^\d()|\n])/g, repeat);
  for (let depth = 0; depth < MAX_DEPTH && text.includes("("); depth++)
    text = text.replace(/(?<!\d)(\d*)\(([^()\n]*)\)/g, repeat);
  return text;
}

function rowsOf({ lines, line }: Puzzle): string[] {
  return expand(lines.join("\n"))
    .split("\n")
    .flatMap((text, index) => {
      const [stray] = NO_SYMBOL.exec(text) ?? /[\d()]/.exec(text) ?? [];
      if (stray === undefined) return text.replace(/\|$/, "").split("|");
      throw new LevelError(
        "unknown-symbol",
        `Line ${line + index} has ${show(stray)}, which is no Sokoban symbol. Use # @ + $ * . and spaces.`,
      );
    });
}

/** The cells that the player could walk to if only these symbols stopped it. */
function reachable(cells: string, width: number, barriers: string): Uint8Array {
  const frame = { width, size: cells.length };
  const isInside = new Uint8Array(cells.length);
  for (const waiting = [cells.search(/[@+]/)]; waiting.length > 0; ) {
    const cell = waiting.pop() as number;
    if (cell < 0 || isInside[cell] || barriers.includes(cells[cell])) continue;
    isInside[cell] = 1;
    for (let direction = 0; direction < 4; direction++) waiting.push(neighbourOf(frame, cell, direction));
  }
  return isInside;
}

/** The blanks around a level's walls are no part of it, so they become walls too. */
function wallOffOutside(cells: string, width: number): string {
  const isInside = reachable(cells, width, "#");
  return cells.replace(/\./g, (floor, cell) => (isInside[cell] ? floor : "#"));
}

/** A board that is open above or below has usually lost rows to a blank line. */
function isCutOpen(cells: string, width: number): boolean {
  const isInside = reachable(cells, width, "#*");
  return isInside.subarray(0, width).includes(1) || isInside.subarray(-width).includes(1);
}

function countIn(text: string, symbols: string): number {
  let count = 0;
  for (const symbol of text) count += +symbols.includes(symbol);
  return count;
}

/** `wanted` is a title, or else a place in the collection from 1. */
export function readSokoban(text: string, wanted: string | undefined): LevelDocument {
  const doubts: Doubt[] = [];
  const puzzle = choose(splitPuzzles(text), wanted, doubts);
  const place = `The level at line ${puzzle.line}`;
  const rows = rowsOf(puzzle);
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  checkCellCount(width, rows.length);
  const padded = rows.map((row) => row.padEnd(width, "#")).join("");
  const cells = padded.replace(/[^#@+$*]/g, (symbol) => SPELLINGS[symbol]);
  const players = countIn(cells, "@+");
  if (players !== 1) {
    throw new LevelError(
      players === 0 ? "no-start" : "several-starts",
      `${place} has ${players} players. Give it one "@" or "+", and no blank line between its rows.`,
    );
  }
  const blocks = countIn(cells, "$*");
  const targets = countIn(cells, "o*+");
  if (blocks !== targets)
    doubts.push(doubtful(`${place} has ${plural(blocks, "block")} and ${plural(targets, "target")}.`));
  if (isCutOpen(cells, width))
    doubts.push(doubtful(`${place} is open at its top or bottom. If a blank line or a note cuts it, remove that.`));
  const walled = wallOffOutside(cells, width);
  return {
    ...(puzzle.title && { name: puzzle.title }),
    map: rows.map((_, y) => walled.slice(y * width, (y + 1) * width)),
    legend: { ...LEGEND },
    ...(doubts.length > 0 && { doubts }),
  };
}

/** The name that picks each level: its title, or its number if the titles do not tell all apart. */
export function listPuzzles(text: string): string[] {
  const titles = splitPuzzles(text).map(({ title }) => title ?? "");
  const areDistinct = new Set(["", ...titles.map((title) => title.toLowerCase())]).size > titles.length;
  return titles.map((title, index) => (areDistinct ? title : `#${index + 1}`));
}

/** As a grid, such a text would be a map of keys and locks with no exit, or no map at all. */
export function looksLikeSokoban(text: string): boolean {
  if (text.length > 1_000_000) return false;
  const symbols = splitSok(text)[0]?.lines.join("") ?? "";
  if (/[^-_ #@+$*.]/.test(symbols) || countIn(symbols, "@+") !== 1) return false;
  return countIn(symbols, "$*") > 0 && countIn(symbols, "$*") === countIn(symbols, ".*+");
}
