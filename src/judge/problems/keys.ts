import {
  collectAll,
  LEETCODE_TOKEN,
  lines,
  type Problem,
  printMoves,
  readRowsUntil,
  requireSymbol,
  sizeOf,
  spell,
} from "../problem.js";

export const boj1194: Problem = {
  name: "boj-1194",
  title: "reach an exit through doors that need keys",
  read(tokens) {
    const map = tokens.rows(tokens.size(), ".#01a-fA-F");
    requireSymbol(map, "0", "start");
    requireSymbol(map, "1", "exit");
    return { map, legend: { 0: { start: true }, 1: { exit: true } } };
  },
  print: printMoves,
  form: { state: "keys", goal: "exit", sides: [1, 50], things: [0, 6], doors: "any" },
  write: ({ rows }) => lines(sizeOf(rows), spell(rows, { "@": "0", ">": "1" })),
};

export const leetcode864: Problem = {
  name: "leetcode-864",
  title: "collect every key, through locks that need them",
  token: LEETCODE_TOKEN,
  read(tokens) {
    tokens.skip("grid");
    tokens.expect("[");
    const map = readRowsUntil(tokens, "]", ".#@a-zA-Z");
    tokens.expect("]");
    return collectAll(map, "@", /[a-z]/);
  },
  print: printMoves,
  form: { state: "keys", goal: "all", sides: [1, 30], things: [1, 6] },
  write: ({ rows }) => lines(JSON.stringify(rows)),
};

export const aoc2019Day18: Problem = {
  name: "aoc-2019-18",
  title: "collect up to 26 keys in a vault (part 1)",
  read: (tokens) => collectAll(readRowsUntil(tokens, undefined, ".#@a-zA-Z"), "@", /[a-z]/),
  print: printMoves,
  form: {
    state: "keys",
    goal: "all",
    sides: [3, 81],
    things: [1, 26],
    doors: "optional",
    hasRoute: true,
    hasBorder: true,
  },
  write: ({ rows }) => lines(rows),
};
