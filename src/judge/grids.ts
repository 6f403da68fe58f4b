/** Random grids of "." and "#", to be changed in place. */
import type { Random } from "./random.js";

export type Grid = string[][];

const STEPS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

export function scatter(random: Random, width: number, height: number, density: number): Grid {
  return Array.from({ length: height }, () =>
    Array.from({ length: width }, () => (random.chance(density) ? "#" : ".")),
  );
}

/** A depth-first maze in which up to `loops` further walls are knocked out. Odd sizes leave no spare row or column. */
export function maze(random: Random, width: number, height: number, loops: number): Grid {
  const grid = scatter(random, width, height, 1);
  const trail = [[0, 0]];
  grid[0][0] = ".";
  while (trail.length > 0) {
    const [x, y] = trail[trail.length - 1];
    const ways = STEPS.filter(([dx, dy]) => grid[y + 2 * dy]?.[x + 2 * dx] === "#");
    if (ways.length === 0) {
      trail.pop();
      continue;
    }
    const [dx, dy] = random.pick(ways);
    grid[y + dy][x + dx] = grid[y + 2 * dy][x + 2 * dx] = ".";
    trail.push([x + 2 * dx, y + 2 * dy]);
  }
  for (let [left, tries] = [loops, loops * 20]; left > 0 && tries > 0; tries--) {
    const [x, y] = [random.int(0, width - 1), random.int(0, height - 1)];
    if ((x + y) % 2 === 0 || grid[y][x] === ".") continue;
    grid[y][x] = ".";
    left--;
  }
  return grid;
}

export function toRows(grid: Grid): string[] {
  return grid.map((row) => row.join(""));
}

/** Writes each symbol on a floor cell of its own, while there is floor left, and returns the rows. */
export function sprinkle(random: Random, grid: Grid, symbols: Iterable<string>): string[] {
  const width = grid[0].length;
  const floor: number[] = [];
  for (const [y, row] of grid.entries()) for (let x = 0; x < width; x++) if (row[x] === ".") floor.push(y * width + x);
  for (const symbol of [...symbols].slice(0, floor.length)) {
    const [cell] = floor.splice(random.int(0, floor.length - 1), 1);
    grid[Math.floor(cell / width)][cell % width] = symbol;
  }
  return toRows(grid);
}
