/** Finds the boards in Sokoban's text format (SOK), among notes that are free text. */

import { titlesOf } from "./sokoban-titles.js";

export interface Puzzle {
  readonly lines: string[];
  /** The number of its first line, from 1. */
  readonly line: number;
  readonly title?: string | undefined;
}

export const NO_SYMBOL = /[^-_ \u00a0#@+$*.pPbB\d|()]/u;
/** A row begins and ends with a wall, or with a box on a goal that serves as one. */
const ROW_START = /^[-_\s\d(\ufffd]*[#*]/;
const ROW_END = /[#*B|)]$/;
const EMPTY_ROW = /^\s*\d*[-_][-_\s]*\|?$/;
/** Three letters that are not all symbols, or a number that repeats nothing. */
const WORD = /(?![pb]{3})\p{L}{3}|\s\d+\s|\d$/iu;
const PLAYER = /[@+pP]/;

/** Tells a heading such as "# Level 3" or "* 倉庫番 *" from a row with a slip in it, which must be reported. */
function isProse(line: string): boolean {
  if (WORD.test(line)) return true;
  if (!NO_SYMBOL.test(line)) return false;
  if (ROW_END.test(line)) return !/[@+$]/.test(line) && /(?![a-z])\p{L}/iu.test(line);
  return !line.includes("$");
}

function isRow(line: string): boolean {
  const isSpeltAsOne = !NO_SYMBOL.test(line) && /#|B.*B/.test(line);
  return (isSpeltAsOne || ROW_START.test(line)) && !isProse(line);
}

/** Lines from `from` up to, but without, `to`. */
interface Span {
  readonly from: number;
  to: number;
}

function runsOfRows(lines: readonly string[]): Span[] {
  const runs: Span[] = [];
  for (const [index, line] of lines.entries()) {
    if (!isRow(line)) continue;
    const last = runs.at(-1);
    if (last?.to === index) last.to++;
    else runs.push({ from: index, to: index + 1 });
  }
  return runs;
}

/** A line of dashes is an empty row of one board, unless it parts two that each have a player. */
function joinOverEmptyRows(runs: readonly Span[], lines: readonly string[]): Span[] {
  const boards: Span[] = [];
  let lastHasPlayer = false;
  for (const run of runs) {
    const last = boards.at(-1);
    const hasPlayer = lines.slice(run.from, run.to).some((line) => PLAYER.test(line));
    const follows = last !== undefined && lines.slice(last.to, run.from).every((line) => EMPTY_ROW.test(line));
    if (follows && !(hasPlayer && lastHasPlayer)) {
      last.to = run.to;
      lastHasPlayer ||= hasPlayer;
    } else {
      boards.push({ ...run });
      lastHasPlayer = hasPlayer;
    }
  }
  return boards;
}

/** Banners and rules in the notes are drawn with walls or with stars alone. */
function isBoard(rows: readonly string[]): boolean {
  const symbols = rows.join("");
  return /[@+$pPb]/.test(symbols) || (rows.length > 2 && symbols.includes("#") && /[.*B]/.test(symbols));
}

export function splitSok(text: string): Puzzle[] {
  const whole = text.split(/\r\r\n|\r\n?|\n/);
  const lines = whole.map((line) => line.split(";", 1)[0].trimEnd());
  const boards = joinOverEmptyRows(runsOfRows(lines), lines).filter(({ from, to }) => isBoard(lines.slice(from, to)));
  const gaps = [...boards, undefined].map((next, index) => whole.slice(boards[index - 1]?.to ?? 0, next?.from));
  const titles = titlesOf(gaps);
  return boards.map(({ from, to }, index) => ({ lines: lines.slice(from, to), line: from + 1, title: titles[index] }));
}
