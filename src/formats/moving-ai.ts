/** The `.map` files of the Moving AI benchmarks, under their rules: 8 moves, diagonals at √2, no cutting of corners. */

import { DIRECTIONS, DX, DY } from "../level/directions.js";
import { LevelError } from "../level/errors.js";
import { show } from "../level/phrases.js";
import { checkCellCount, MAX_CELLS } from "../level/size-limits.js";
import type { LevelDocument, Point, TileSpec } from "../level/types.js";

const MOST_SHORE_CELLS = 1_000_000;

/** The text may be cut short. `end` is where the rows begin. */
function readMovingAiHeader(text: string): { width: number; height: number; end: number } {
  const header = /^\s*type[ \t]+(\S+)\s+((?:(?:height|width)[ \t]+\d+\s+){2})map[ \t]*(?:\r\n?|\n)/.exec(text);
  const [height, width] = ["height", "width"].map((name) => Number(header?.[2].match(`${name}\\s+(\\d+)`)?.[1]));
  if (header === null || !(height > 0 && width > 0)) {
    throw new LevelError(
      "syntax",
      'A Moving AI map begins with the lines "type octile", "height H", "width W" and "map". Add them.',
    );
  }
  if (header[1] !== "octile")
    throw new LevelError("unsupported", `The Moving AI map has type ${show(header[1])}. Only "octile" is read.`);
  checkCellCount(width, height);
  return { width, height, end: header[0].length };
}

const isLand = (symbol: string | undefined): boolean => symbol === "." || symbol === "G" || symbol === "S";

/** Water is not entered from land. A diagonal cuts no corner, so both ways round it must be allowed. */
function entersWater(map: readonly string[], x: number, y: number, direction: number): boolean {
  const from = map[y][x];
  const to = map[y + DY[direction]]?.[x + DX[direction]];
  const wades = (via: string | undefined): boolean => (isLand(from) && via === "W") || (isLand(via) && to === "W");
  return wades(from) || wades(map[y][x + DX[direction]]) || wades(map[y + DY[direction]]?.[x]);
}

/** The cells from which some step would enter water from land, each with the directions that remain. */
function shoreOf(map: readonly string[]): (Point & TileSpec)[] {
  const shore: (Point & TileSpec)[] = [];
  const isWet = map.map((row) => row.includes("W"));
  for (const [y, row] of map.entries()) {
    if (!isWet[y - 1] && !isWet[y] && !isWet[y + 1]) continue;
    for (let x = 0; x < row.length; x++) {
      if (row[x] !== "W" && !isLand(row[x])) continue;
      const leave = DIRECTIONS.filter((_, direction) => !entersWater(map, x, y, direction));
      if (leave.length < DIRECTIONS.length) shore.push({ x, y, leave });
    }
    if (shore.length > MOST_SHORE_CELLS)
      throw new LevelError("too-large", "The map has more than 1,000,000 cells of shore. Split it into smaller maps.");
  }
  return shore;
}

export function readMovingAi(text: string): LevelDocument {
  const { width, height, end } = readMovingAiHeader(text);
  const map = text
    .slice(end)
    .trim()
    .split(/\s+/, MAX_CELLS + 1);
  const ragged = map.findIndex((row) => row.length !== width);
  if (ragged >= 0 || map.length !== height) {
    const found = ragged >= 0 ? `row ${ragged + 1} has ${map[ragged].length} cells` : `there are ${map.length} rows`;
    throw new LevelError(
      "ragged-map",
      `The header says width ${width} and height ${height}, but ${found}. Correct one of them.`,
    );
  }
  for (const [y, row] of map.entries()) {
    const x = row.search(/[^.GS@OTW]/);
    if (x < 0) continue;
    throw new LevelError(
      "unknown-symbol",
      `Unknown symbol ${show(row[x])} in the Moving AI map at cell (${x},${y}). Use . G S @ O T or W.`,
    );
  }
  const wall = { wall: true };
  const cells = shoreOf(map);
  const legend = { G: {}, S: {}, W: {}, "@": wall, O: wall, T: wall };
  return { map, moves: 8, legend, ...(cells.length > 0 && { cells }) };
}
