/** Random grids of "." and "#", to be changed in place. */
import type { Random } from "./random.js";

export type Grid = string[][];

export const STEPS = [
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
  for (let left = loops, tries = loops * 20; left > 0 && tries > 0; tries--) {
    const x = random.int(0, width - 1);
    const y = random.int(0, height - 1);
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

/** The floor cells that can be walked to from a cell, nearest first, as y × width + x. */
function reachableFloor(grid: Grid, from: number, isOpen: (symbol: string) => boolean): number[] {
  const width = grid[0].length;
  const seen = new Set([from]);
  for (const cell of seen) {
    for (const [dx, dy] of STEPS) {
      const symbol = grid[Math.floor(cell / width) + dy]?.[(cell % width) + dx];
      if (symbol !== undefined && isOpen(symbol)) seen.add(cell + dy * width + dx);
    }
  }
  return [...seen].filter((cell) => grid[Math.floor(cell / width)][cell % width] === ".");
}

/**
 * Adds a start and pairs of keys and doors so that every key can be had: each key lies where the doors of the keys
 * before it let the walker go. A start that is there already is kept.
 */
export function lockUp(random: Random, grid: Grid, pairs: readonly (readonly [key: string, door: string])[]): string[] {
  const width = grid[0].length;
  const doors = pairs.map(([, door]) => door);
  const start = sprinkle(random, grid, grid.some((row) => row.includes("@")) ? doors : ["@", ...doors])
    .flatMap((row) => [...row])
    .indexOf("@");
  const waiting = [...pairs];
  const shut = new Set(["#", ...doors]);
  while (waiting.length > 0) {
    const floor = reachableFloor(grid, start, (symbol) => !shut.has(symbol));
    if (floor.length === 0) break;
    const touches = (door: string): boolean =>
      floor.some((cell) =>
        STEPS.some(([dx, dy]) => grid[Math.floor(cell / width) + dy]?.[(cell % width) + dx] === door),
      );
    const met = random.chance(0.6) ? waiting.filter(([, door]) => touches(door)) : [];
    const [[key, door]] = waiting.splice(waiting.indexOf(random.pick(met.length > 0 ? met : waiting)), 1);
    const cell = random.pick(floor);
    grid[Math.floor(cell / width)][cell % width] = key;
    shut.delete(door);
  }
  return toRows(grid);
}
