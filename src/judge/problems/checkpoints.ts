import type { LevelDocument, Point } from "../../index.js";
import { LEETCODE_TOKEN, readStrings } from "../arguments.js";
import {
  breaksRule,
  find,
  lines,
  type Problem,
  type Puzzle,
  printCost,
  requireOne,
  requireSymbol,
  sizeOf,
  spell,
} from "../problem.js";
import type { Tokens } from "../tokens.js";

export const SIDE = 5;

export const symbolOf = (value: number): string => (value < 0 ? "#" : value === 0 ? "." : String(value));

export function readStart(tokens: Tokens, map: readonly string[]): Point {
  const y = tokens.integer("the start's row", 0, SIDE - 1);
  const x = tokens.integer("the start's column", 0, SIDE - 1);
  if (map[y][x] === "#") throw breaksRule(`The start, row ${y} and column ${x}, is a wall`);
  return { x, y };
}

/** Five rows of five numbers, -1 a wall, then the start's row and column. */
function readBoard(tokens: Tokens, lastNumber: number): LevelDocument {
  const readRow = (_: unknown, y: number): string =>
    Array.from({ length: SIDE }, () => symbolOf(tokens.integer(`a cell of row ${y + 1}`, -1, lastNumber))).join("");
  const map = Array.from({ length: SIDE }, readRow);
  for (let number = 1; number <= lastNumber; number++) requireSymbol(map, String(number), "cell numbered");
  const { x, y } = readStart(tokens, map);
  const symbol = map[y][x];
  const cells = [{ x, y, start: true, ...(symbol !== "." && { checkpoint: Number(symbol) }) }];
  return { map, cells };
}

export function writeBoard({ rows }: Puzzle): string {
  const { x, y } = find(rows, "@");
  return lines(spell(rows, { ".": "0", "@": "0", ">": "1", "#": "-1" }, " "), `${y} ${x}`);
}

export const boj25513: Problem = {
  name: "boj-25513",
  title: "pass the numbers 1 to 6 in order on a 5×5 board",
  read: (tokens) => readBoard(tokens, 6),
  print: printCost,
  form: { state: "stops", goal: "all", sides: [SIDE, SIDE], things: [6, 6], givesStart: true },
  write: writeBoard,
};

export const boj25416: Problem = {
  ...boj25513,
  name: "boj-25416",
  title: "reach the 1 on a 5×5 board",
  read: (tokens) => readBoard(tokens, 1),
  form: { ...boj25513.form, things: [1, 1] },
};

export const boj5558: Problem = {
  name: "boj-5558",
  title: "eat the cheeses 1 to N in order",
  read(tokens) {
    const size = tokens.size();
    const count = tokens.integer("N", 1, 9);
    const map = tokens.rows(size, `S.X1-${count}`);
    requireSymbol(map, "S", "start");
    for (let number = 1; number <= count; number++) requireSymbol(map, String(number), "cell numbered");
    return { map, legend: { S: { start: true }, X: { wall: true } } };
  },
  print: printCost,
  form: { state: "stops", goal: "all", sides: [1, 1000], things: [1, 9], hasRoute: true },
  write: ({ rows }) =>
    lines(`${sizeOf(rows)} ${rows.join("").replace(/\D/g, "").length}`, spell(rows, { "@": "S", "#": "X" })),
};

export const programmers159993: Problem = {
  name: "programmers-159993",
  title: "pull the lever, and then reach the exit",
  token: LEETCODE_TOKEN,
  read(tokens) {
    const map = readStrings(tokens, "maps", "OXSLE");
    requireOne(map, "S", "start");
    requireOne(map, "L", "lever");
    requireOne(map, "E", "exit");
    return { map, legend: { O: {}, X: { wall: true }, S: { start: true }, L: { checkpoint: 1 }, E: { exit: true } } };
  },
  print: printCost,
  form: { state: "other", goal: "exit", sides: [5, 100], once: "L" },
  write: ({ rows }) => lines(JSON.stringify(spell(rows, { ".": "O", "#": "X", "@": "S", ">": "E" }))),
};
