/** Generated levels of the kinds that designers make. */
import type { LevelDocument, Point, TileSpec } from "latchpath";
import ROT from "rot-js";
import { maze, scatter, sprinkle, toRows } from "../src/sample/grids.js";
import type { Random } from "../src/sample/random.js";

const ROOM = 8;

export interface Dungeon extends LevelDocument {
  map: string[];
}

/**
 * Rooms joined along a maze with a few loops. Each lock's key lies where it can be had before it in one order of
 * play, so the level can be won, and spare keys lie anywhere.
 */
export function lockedRooms(random: Random, side: number, locks: number): Dungeon {
  const plan = maze(random, side * 2 - 1, side * 2 - 1, Math.round(side * side * random.pick([0.04, 0.08, 0.12])));
  const grid = scatter(random, side * ROOM - 1, side * ROOM - 1, 0);
  for (const [y, row] of grid.entries())
    for (const x of row.keys()) if (x % ROOM === ROOM - 1 || y % ROOM === ROOM - 1) row[x] = "#";
  const doorways: { rooms: number[]; at: Point }[] = [];
  for (const [y, row] of plan.entries()) {
    for (const [x, symbol] of row.entries()) {
      if (symbol !== "." || (x + y) % 2 === 0) continue;
      const room = (y >> 1) * side + (x >> 1);
      doorways.push({ rooms: [room, room + (x % 2 === 1 ? 1 : side)], at: { x: x * 4 + 3, y: y * 4 + 3 } });
    }
  }
  const locked = new Set<(typeof doorways)[number]>();
  while (locked.size < locks) locked.add(random.pick(doorways));
  for (const doorway of doorways) grid[doorway.at.y][doorway.at.x] = locked.has(doorway) ? "+" : ".";
  const drop = (room: number, symbol: string): void => {
    const x = (room % side) * ROOM + random.int(1, 5);
    const y = Math.floor(room / side) * ROOM + random.int(1, 5);
    if (grid[y][x] === ".") grid[y][x] = symbol;
    else drop(random.pick([...reached]), symbol);
  };
  const reached = new Set([random.int(0, side * side - 1)]);
  drop([...reached][0], "@");
  const nextDoorways = () => doorways.filter(({ rooms }) => reached.has(rooms[0]) !== reached.has(rooms[1]));
  for (let next = nextDoorways(); next.length > 0; next = nextDoorways()) {
    const doorway = next.find((other) => !locked.has(other)) ?? random.pick(next);
    if (locked.has(doorway)) drop(random.pick([...reached]), "$");
    for (const room of doorway.rooms) reached.add(room);
  }
  drop([...reached].at(-1) as number, ">");
  for (let spare = random.int(0, locks >> 1); spare > 0; spare--) drop(random.pick([...reached]), "$");
  return { map: toRows(grid) };
}

/** Open ground with rocks, and some symbols. */
export function meadow(random: Random, side: number, symbols: string): string[] {
  return sprinkle(random, scatter(random, side, side, 0.12), symbols);
}

/** Things that change no verdict where they have floor all round them. */
export const HARMLESS: Record<string, (at: Point) => TileSpec[]> = {
  ledge: () => [{ enter: "right" }],
  teleporter: ({ x, y }) => [{ teleport: { x: x + 1, y: y + 1 } }],
  switch: () => [{ toggles: "lever" }, { needs: "lever" }],
};

export function withHarmless(random: Random, level: Dungeon, kind: string): Dungeon {
  const { map } = level;
  for (;;) {
    const x = random.int(1, map[0].length - 4);
    const y = random.int(1, map.length - 2);
    if (![y - 1, y, y + 1].every((row) => map[row].slice(x - 1, x + 4) === ".....")) continue;
    return { ...level, cells: HARMLESS[kind]({ x, y }).map((tile, index) => ({ x: x + index * 2, y, ...tile })) };
  }
}

/** The start and the exit lie in the first room that was dug and in the last. */
export function dugDungeon(seed: number, width: number, height: number): LevelDocument {
  ROT.RNG.setSeed(seed);
  const grid = Array.from({ length: height }, () => new Array<string>(width));
  const digger = new ROT.Map.Digger(width, height).create((x, y, isWall) => {
    grid[y][x] = isWall ? "#" : ".";
  });
  const rooms = digger.getRooms();
  const [startX, startY] = rooms[0].getCenter();
  const [exitX, exitY] = rooms[rooms.length - 1].getCenter();
  grid[startY][startX] = "@";
  grid[exitY][exitX] = ">";
  return { map: grid.map((cells) => cells.join("")) };
}
