import type { LevelDocument } from "../../level/types.js";
import { breaksRule, type Problem, printMoves, requireSymbol } from "../problem.js";
import type { Tokens } from "../tokens.js";

const SIDE = 5;

/** Five rows of five numbers, -1 a wall, then the start's row and column. */
function readBoard(tokens: Tokens, lastNumber: number): LevelDocument {
  const symbolOf = (value: number): string => (value < 0 ? "#" : value === 0 ? "." : String(value));
  const readRow = (_: unknown, y: number): string =>
    Array.from({ length: SIDE }, () => symbolOf(tokens.integer(`a cell of row ${y + 1}`, -1, lastNumber))).join("");
  const map = Array.from({ length: SIDE }, readRow);
  for (let number = 1; number <= lastNumber; number++) requireSymbol(map, String(number), "cell numbered");
  const y = tokens.integer("the start's row", 0, SIDE - 1);
  const x = tokens.integer("the start's column", 0, SIDE - 1);
  const symbol = map[y][x];
  if (symbol === "#") throw breaksRule(`The start, row ${y} and column ${x}, is a wall`);
  const cells = [{ x, y, start: true, ...(symbol !== "." && { checkpoint: Number(symbol) }) }];
  return { map, cells };
}

export const boj25513: Problem = {
  name: "boj-25513",
  title: "pass the numbers 1 to 6 in order on a 5×5 board",
  read: (tokens) => readBoard(tokens, 6),
  print: printMoves,
};
