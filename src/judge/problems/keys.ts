import { type Problem, printMoves, requireSymbol } from "../problem.js";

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
};
