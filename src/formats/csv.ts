/** Grids as editors and spreadsheets export them, with commas, semicolons or tabs between the cells. */
import { LevelError } from "../level/errors.js";
import { show } from "../level/phrases.js";
import { checkCellCount } from "../level/size-limits.js";
import type { MapSymbol } from "../level/types.js";
import type { Scene } from "./scene/scene.js";

export function readCsv(text: string): MapSymbol[][] {
  const declared = /^sep=(.)(?=[\r\n])/i.exec(text);
  const delimiter = declared?.[1] ?? /[\d"] *([,;\t])/.exec(text)?.[1] ?? /[,;\t]/.exec(text)?.[0] ?? ",";
  const rows: MapSymbol[][] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (index === 0 && declared) continue;
    const words = line.split(delimiter).map((word) => word.trim().replace(/^"(.*)"$/, "$1"));
    while (words.at(-1) === "") words.pop();
    if (words.length === 0) continue;
    checkCellCount(words.length, rows.length + 1);
    const bad = words.findIndex((word) => (Number.isNaN(Number(word)) ? [...word].length > 1 : word === ""));
    if (bad >= 0) {
      const cure =
        words[bad] === ""
          ? "Write 0 for floor"
          : rows.length === 0
            ? "If that line is a header, remove it"
            : "Write one number in each cell";
      throw new LevelError(
        "syntax",
        `Line ${index + 1}, cell ${bad + 1} is ${words[bad] === "" ? "empty" : show(words[bad])}. ${cure}.`,
      );
    }
    if (rows.length > 0 && words.length !== rows[0].length) {
      throw new LevelError(
        "ragged-map",
        `Line ${index + 1} has ${words.length} cells, but the first row has ${rows[0].length}. Make all rows equally long.`,
      );
    }
    rows.push(words.map((word) => (Number.isFinite(Number(word)) ? Number(word) + 0 : word)));
  }
  if (rows.length === 0)
    throw new LevelError("empty-map", "The table has no cell. Give it at least one row, such as 0,1,0.");
  return rows;
}

/** Under a mapping, each distinct cell is a value to match. */
export function csvScene(rows: readonly MapSymbol[][]): Scene {
  const cells = rows.flat();
  const symbols = [...new Set(cells)];
  const numbers = new Map(symbols.map((symbol, index) => [symbol, index + 1]));
  const bounds = { left: 0, top: 0, width: rows[0].length, height: rows.length };
  const values = (): number[] => cells.map((symbol) => numbers.get(symbol) as number);
  return {
    bounds,
    grids: [
      {
        ...bounds,
        values,
        thingOf: (number) => ({
          kind: "value",
          layer: "",
          classes: [],
          value: symbols[number - 1],
          properties: new Map(),
        }),
      },
    ],
    objects: [],
    notes: [],
  };
}
