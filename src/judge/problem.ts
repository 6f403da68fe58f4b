/** What a contest problem declares, and the parts that several problems share. */
import { LevelError } from "../level/errors.js";
import type { LevelDocument, Point } from "../level/types.js";
import type { Tokens } from "./tokens.js";

export interface Problem {
  readonly name: string;
  readonly title: string;
  read(tokens: Tokens): LevelDocument;
  /** What the judge expects, given the least number of moves, or undefined where there is no route. */
  print(moves: number | undefined): string;
}

export const printMoves = (moves: number | undefined): string => String(moves ?? -1);
export const printCells = (moves: number | undefined): string => String(moves === undefined ? -1 : moves + 1);

export function breaksRule(cause: string): LevelError {
  return new LevelError("bad-value", `${cause}, which the problem rules out. Correct the input.`);
}

/** Start and exit in opposite corners, both of which must hold `open`. */
export function cornerToCorner(rows: readonly string[], open: string): LevelDocument["cells"] {
  const last: Point = { x: rows[0].length - 1, y: rows.length - 1 };
  if (rows[0][0] !== open) throw breaksRule("The first cell of the first row is a wall");
  if (rows[last.y][last.x] !== open) throw breaksRule("The last cell of the last row is a wall");
  const isOneCell = last.x + last.y === 0;
  return [
    { x: 0, y: 0, start: true },
    { ...last, exit: true, ...(isOneCell && { start: true }) },
  ];
}

export function requireSymbol(rows: readonly string[], symbol: string, meaning: string): void {
  if (!rows.some((row) => row.includes(symbol))) throw breaksRule(`The grid has no ${meaning} ("${symbol}")`);
}
