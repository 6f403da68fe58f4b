import { cornerToCorner, type Problem, printCells } from "../problem.js";

export const boj2206: Problem = {
  name: "boj-2206",
  title: "corner to corner, breaking at most one wall",
  read(tokens) {
    const map = tokens.rows(tokens.size(), "01");
    return { map, cells: cornerToCorner(map, "0"), breaks: 1 };
  },
  print: printCells,
};
