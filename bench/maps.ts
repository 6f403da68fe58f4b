/** The seeded map families. */
import type { Point } from "latchpath";
import { type Grid, maze, scatter } from "../src/sample/grids.js";
import type { Random } from "../src/sample/random.js";

type Family = (random: Random, side: number) => Grid;

const ROOM = 32;
const THICKNESS = 12;
const CLEARING = 4;

function drawn(side: number, isWall: (x: number, y: number) => boolean): Grid {
  return Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => (isWall(x, y) ? "#" : ".")));
}

function scattered(random: Random, side: number, density: number): Grid {
  const grid = scatter(random, side, side, density);
  for (let row = 0; row < CLEARING; row++) {
    grid[row].fill(".", 0, CLEARING);
    grid[side - 1 - row].fill(".", side - CLEARING);
  }
  return grid;
}

function rooms(random: Random, side: number): Grid {
  const grid = drawn(side, (x, y) => x % ROOM === ROOM - 1 || y % ROOM === ROOM - 1);
  for (let line = ROOM - 1; line < side; line += ROOM) {
    for (let from = 0; from < side; from += ROOM) {
      const gap = (): number => random.int(from, Math.min(side - 1, from + ROOM - 2));
      if (random.chance(0.8)) grid[line][gap()] = ".";
      if (random.chance(0.8)) grid[gap()][line] = ".";
    }
  }
  return grid;
}

/** Walls are one cell thick. The last corridor takes up what is left of the side. */
function corridors(random: Random, side: number, width: number): Grid {
  const count = Math.floor((side + 1) / (width + 1));
  const plan = maze(random, count * 2 - 1, count * 2 - 1, 0);
  const scale = (at: number): number =>
    Math.min(count * 2 - 2, Math.floor(at / (width + 1)) * 2 + (at % (width + 1) === width ? 1 : 0));
  return drawn(side, (x, y) => plan[scale(y)][scale(x)] === "#");
}

function sealed(random: Random, side: number): Grid {
  const grid = scattered(random, side, 0.2);
  for (const row of grid) row.fill("#", side >> 1, (side >> 1) + THICKNESS);
  return grid;
}

function serpentine(_random: Random, side: number): Grid {
  const period = THICKNESS * 3;
  return drawn(side, (x, y) => {
    const fromGap = Math.floor(y / period) % 2 === 0 ? side - 1 - x : x;
    return y % period >= period - THICKNESS && y < side - THICKNESS && fromGap >= THICKNESS * 2;
  });
}

export const FAMILIES: Readonly<Record<string, Family>> = {
  "scatter 20%": (random, side) => scattered(random, side, 0.2),
  "scatter 35%": (random, side) => scattered(random, side, 0.35),
  rooms,
  "maze, width 1": (random, side) => corridors(random, side, 1),
  "maze, width 8": (random, side) => corridors(random, side, 8),
  sealed,
  serpentine,
};

export function openPoint(random: Random, rows: readonly string[]): Point {
  for (;;) {
    const point = { x: random.int(0, rows[0].length - 1), y: random.int(0, rows.length - 1) };
    if (rows[point.y][point.x] === ".") return point;
  }
}
