/** Generated levels with very many states: rooms with one everyday mechanic throughout, and long one-way chains. */
import type { LevelDocument, Point, TileSpec } from "latchpath";
import { maze, scatter, sprinkle, toRows } from "../src/sample/grids.js";
import type { Random } from "../src/sample/random.js";

const ROOM_WIDTH = 8;
const ROOM_HEIGHT = 7;

/** Rooms joined along a maze with loops, from a start in the first to an exit in the last. */
class House {
  private readonly grid: string[][];
  private readonly doorways: Point[] = [];
  private readonly cells: (Point & TileSpec)[] = [];

  constructor(
    private readonly random: Random,
    readonly columns: number,
    readonly rows: number,
  ) {
    const plan = maze(random, columns * 2 - 1, rows * 2 - 1, Math.ceil((columns * rows) / 2));
    this.grid = scatter(random, columns * ROOM_WIDTH - 1, rows * ROOM_HEIGHT - 1, 0);
    for (const [y, row] of this.grid.entries())
      for (const x of row.keys()) if ((x + 1) % ROOM_WIDTH === 0 || (y + 1) % ROOM_HEIGHT === 0) row[x] = "#";
    const placeOf = (index: number, side: number): number =>
      (index >> 1) * side + (index % 2 === 1 ? side - 1 : random.int(1, side - 3));
    for (const [y, row] of plan.entries())
      for (const [x, symbol] of row.entries())
        if (symbol === "." && (x + y) % 2 === 1)
          this.doorways.push({ x: placeOf(x, ROOM_WIDTH), y: placeOf(y, ROOM_HEIGHT) });
    for (const { x, y } of this.doorways) this.grid[y][x] = ",";
    this.grid[0][0] = "@";
    this.grid[this.grid.length - 1][this.grid[0].length - 1] = ">";
  }

  /** A count that suits twelve rooms, for as many as there are. */
  scaled(count: number): number {
    return Math.round((count * this.columns * this.rows) / 12);
  }

  strew(symbol: string, count: number): this {
    sprinkle(this.random, this.grid, symbol.repeat(count));
    return this;
  }

  /** Puts a gate in a doorway, and what opens it anywhere. */
  bar(gate: TileSpec, opener: TileSpec): this {
    const [doorway] = this.doorways.splice(this.random.int(0, this.doorways.length - 1), 1);
    const rows = sprinkle(this.random, this.grid, "?");
    const y = rows.findIndex((row) => row.includes("?"));
    const x = rows[y].indexOf("?");
    this.grid[y][x] = ",";
    this.cells.push({ ...doorway, ...gate }, { x, y, ...opener });
    return this;
  }

  lock(count: number): this {
    for (let key = 0; key < count; key++) this.bar({ needs: `k${key}` }, { gives: `k${key}` });
    return this;
  }

  toLevel(legend: Record<string, TileSpec>, fields: Partial<LevelDocument> = {}): LevelDocument {
    const map = toRows(this.grid).map((row) => row.replaceAll(",", "."));
    return { map, legend, cells: this.cells, ...fields };
  }
}

export type MixedFamily = (random: Random, columns: number, rows: number) => LevelDocument;

function inHouse(furnish: (house: House, random: Random) => LevelDocument): MixedFamily {
  return (random, columns, rows) => furnish(new House(random, columns, rows), random);
}

export const MIXED_FAMILIES: Record<string, MixedFamily> = {
  cracks: inHouse((house, random) =>
    house
      .lock(3)
      .strew("x", house.scaled(random.int(14, 40)))
      .toLevel({ x: { becomes: { deadly: true } } }),
  ),
  hearts: inHouse((house, random) =>
    house
      .lock(3)
      .strew("h", house.scaled(random.int(10, 24)))
      .strew("s", house.scaled(20))
      .toLevel({ h: { gives: "hp" }, s: { toll: "hp" } }, { inventory: { hp: 3 }, caps: { hp: 5 } }),
  ),
  air: inHouse((house, random) => {
    const needs = "air";
    const legend = { ".": { needs }, c: { gives: "coin", needs }, o: { sets: { air: 40 } } };
    return house
      .strew("c", house.scaled(random.int(4, 15)))
      .strew("o", house.scaled(8))
      .toLevel(legend, { inventory: { air: 40 }, drains: "air", collect: ["coin"] });
  }),
  levers: inHouse((house, random) => {
    for (let lever = 0; lever < house.scaled(10); lever++)
      house.bar({ [random.pick(["needs", "forbids"])]: `s${lever}` }, { toggles: `s${lever}` });
    return house.strew("c", house.scaled(10)).toLevel({ c: { gives: "coin" } }, { collect: ["coin"] });
  }),
  guards: inHouse((house, random) => {
    const patrols = [10, 12, 8, 6, 4].map((length) => {
      const left = random.int(0, house.columns - 1) * ROOM_WIDTH;
      const y = random.int(0, house.rows - 1) * ROOM_HEIGHT + random.int(1, ROOM_HEIGHT - 3);
      return Array.from({ length }, (_, step) => ({ x: left + Math.min(step, length - step), y }));
    });
    return house.lock(4).toLevel({}, { patrols, wait: true });
  }),
};

const LEDGE = { "/": { enter: "right" } } as const;

export function ledgeCorridor(repeats: number): LevelDocument {
  return { map: [`@${"$/+".repeat(repeats)}>`], legend: LEDGE };
}

/** Each map has a key in a corner, a lock, and behind that the way to the next. */
export function oneWayWorld(count: number): LevelDocument {
  const maps = Array.from({ length: count }, (_, index) => {
    const onward: TileSpec = index + 1 < count ? { teleport: { map: `m${index + 1}`, x: 0, y: 0 } } : { exit: true };
    const map = [`${index === 0 ? "@" : "."}....#..`, "..#..+..", "$....#.v"];
    return [`m${index}`, { map, legend: { v: onward } }];
  });
  return { maps: Object.fromEntries(maps) };
}

/** Twelve blocks and their targets on open ground, with no wall to lean on. */
export function openStore(random: Random): LevelDocument {
  const inner = sprinkle(random, scatter(random, 12, 8, 0), `@${"o".repeat(12)}${"t".repeat(12)}`);
  const aisle = ".".repeat(16);
  const map = [aisle, aisle, ...inner.map((row) => `..${row}..`), aisle, aisle];
  return { map, legend: { o: { block: true }, t: { target: true } } };
}

/** An open square from corner to corner, with a guard pacing to and fro for each of the rounds' lengths. */
export function patrolledSquare(side: number, lengths: readonly number[]): LevelDocument {
  const grid = Array.from({ length: side }, () => new Array<string>(side).fill("."));
  grid[0][0] = "@";
  grid[side - 1][side - 1] = ">";
  const patrols = lengths.map((length, guard) =>
    Array.from({ length }, (_, step) => ({ x: Math.min(step, length - step), y: 5 + 2 * guard })),
  );
  return { map: toRows(grid), patrols };
}
