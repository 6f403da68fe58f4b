/** The classic mistakes in the problems that only a declaration can say. Most are the right search on the wrong rules. */

import type { LevelDocument, TileSpec } from "../index.js";
import { defineRule } from "../index.js";
import { find } from "../judge/problem.js";
import { marbles } from "../judge/problems/bodies.js";
import { fallingWalls, spreading } from "../judge/problems/clocks.js";
import { heightOf, hills } from "../judge/problems/terrain.js";
import { crucible, FACINGS, robot } from "../judge/problems/turning.js";
import { DX, DY, WAYS } from "../judge/ways.js";
import type { Fault } from "./mistakes.js";

interface Misreading {
  readonly code: string;
  readonly advice: string;
  /** By problem: the ways in which it is commonly made there. */
  readonly faults: Readonly<Record<string, readonly Fault[] | undefined>>;
}

const rowsOf = ({ map }: LevelDocument): string[] => map as string[];
const withFields = (fields: Partial<LevelDocument>): Fault => ({ misread: (level) => ({ ...level, ...fields }) });

function withTiles(change: (tile: TileSpec) => TileSpec): Fault {
  return {
    misread: (level) => ({
      ...level,
      legend: Object.fromEntries(Object.entries(level.legend ?? {}).map(([symbol, tile]) => [symbol, change(tile)])),
      cells: level.cells?.map(({ x, y, ...tile }) => ({ x, y, ...change(tile) })),
    }),
  };
}

const withRows = (change: (rows: readonly string[]) => readonly string[]): Fault => ({
  rewrite: (puzzle) => ({ ...puzzle, rows: change(puzzle.rows) }),
});
const withBudget = (budget: number): Fault => ({ rewrite: (puzzle) => ({ ...puzzle, budget }) });

const keepingOneSource = (keep: (cells: string) => number): Fault =>
  withRows((rows) => {
    const kept = keep(rows.join(""));
    return rows.map((row, y) => row.replace(/F/g, (_, x) => (y * row.length + x === kept ? "F" : ".")));
  });
const ONE_SOURCE = [
  keepingOneSource((cells) => cells.indexOf("F")),
  keepingOneSource((cells) => cells.lastIndexOf("F")),
];

const STOPS_ON_THE_GOAL = [withTiles((tile) => (tile.exit ? { ...tile, slide: false } : tile))];
const NO_WAITING = [{ without: /wait/ }];

const asRobot = (make: (first: number, last: number, level: LevelDocument) => ReturnType<typeof robot>): Fault => ({
  misread: (level, { budget }) => ({ ...level, rules: [make(FACINGS[budget & 3], FACINGS[budget >> 2], level)] }),
});

/** Takes away the doors whose keys lie in another quarter. */
function openForeignDoors(rows: readonly string[]): string[] {
  const middle = find(rows, "@");
  const quarterOf = ({ x, y }: { x: number; y: number }): number => +(x > middle.x) + 2 * +(y > middle.y);
  return rows.map((row, y) =>
    row.replace(/[A-Z]/g, (door, x) =>
      quarterOf(find(rows, door.toLowerCase())) === quarterOf({ x, y }) ? door : ".",
    ),
  );
}

const shutUntilLever = defineRule({
  name: "shut exit",
  setup(board) {
    const pulled = board.counter("pulled", { most: 1 });
    return {
      admit: (move, cell) => (board.tileAt(cell).exit && move.get(pulled) === 0 ? "is shut" : undefined),
      enter: (move, cell) => move.set(pulled, move.get(pulled) | (board.tileAt(cell).checkpoint ?? 0)),
    };
  },
});

/** The walker can be on any side of the box at no cost, walls or not. */
const ghost = defineRule({
  name: "ghost",
  setup: (board) => ({
    actions: Object.fromEntries(
      [-2, -1, 0, 1, 2].flatMap((dx) =>
        [-2, -1, 0, 1, 2].map((dy) => [`${dx},${dy}`, (move) => move.jump(board.beside(move.cell, dx, dy))]),
      ),
    ),
  }),
});

const hopping = (first: number, last: number, level: LevelDocument): ReturnType<typeof robot> =>
  robot(first, last, (move, direction, cells) => {
    const { length: width } = rowsOf(level)[0];
    const way = WAYS.indexOf(direction);
    const x = (move.cell % width) + DX[way] * cells;
    const y = Math.floor(move.cell / width) + DY[way] * cells;
    return rowsOf(level)[y]?.[x] !== undefined && move.jump(y * width + x);
  });

export const MISREADINGS: readonly Misreading[] = [
  {
    code: "no-waiting",
    advice: "The walker never stands still. Waiting is a move too, and a visited set without the time forbids it.",
    faults: { "boj-16933": [{ dearestMove: 1 }], "boj-16954": NO_WAITING, "aoc-2022-24": NO_WAITING },
  },
  {
    code: "night-ignored",
    advice: "Walls are broken at night too. On every second move the walker has to wait for the day first.",
    faults: {
      "boj-16933": [{ misread: ({ map, cells }, { budget }) => ({ map, cells, breaks: budget }) }],
    },
  },
  {
    code: "walls-checked-once",
    advice: "A cell is tested against the walls only once. It must be free before they fall, and after.",
    faults: {
      "boj-16954": [0, 1].map((late) => ({
        misread: (level) => fallingWalls(rowsOf(level), (rows, move) => rows === move + late),
      })),
    },
  },
  {
    code: "tie-with-hazard",
    advice: "The walker enters a cell in the same move as the fire or water. It has to be there strictly sooner.",
    faults: {
      "boj-4179": [withFields({ rules: [spreading("fire", 1)] })],
      "boj-3055": [withFields({ rules: [spreading("water", 1)] })],
    },
  },
  {
    code: "one-source",
    advice: "Only one fire or spring spreads. There may be many, or none, so begin with all of them in the queue.",
    faults: { "boj-4179": ONE_SOURCE, "boj-3055": ONE_SOURCE },
  },
  {
    code: "den-flooded",
    advice: "The water enters the den. It can neither fill it nor pass through it.",
    faults: { "boj-3055": [withTiles((tile) => (tile.exit ? { exit: true } : tile))] },
  },
  {
    code: "last-meal-missed",
    advice: "The grass on the last field is never paid for. It counts if that field is a third one.",
    faults: { "boj-14461": [withTiles((tile) => (tile.exit ? { exit: true, cost: tile.cost } : tile))] },
  },
  {
    code: "stride-over-walls",
    advice: "A stride passes over a wall. Stop trying longer ones at the first wall, and do not just skip it.",
    faults: { "boj-1726": [asRobot(hopping)] },
  },
  {
    code: "facing-ignored",
    advice: "A facing that the problem gives is ignored, and so are the turns that it calls for.",
    faults: {
      "boj-1726": [asRobot((first) => robot(first, undefined))],
      "aoc-2024-16": [withFields({ facing: undefined })],
    },
  },
  {
    code: "first-turn-charged",
    advice: "The walker begins with a facing, and pays to turn from it. The first direction is free.",
    faults: Object.fromEntries(
      ["boj-6087", "programmers-67259"].map((name) => [name, WAYS.map((facing) => withFields({ facing }))]),
    ),
  },
  {
    code: "run-miscounted",
    advice: "A straight run has the wrong limit. It may enter three cells, and no more.",
    faults: { "aoc-2023-17": [2, 4].map((run) => withFields({ rules: [crucible(run)] })) },
  },
  {
    code: "reversing",
    advice: "The crucible turns right round, which lets it begin a new run in the same line.",
    faults: { "aoc-2023-17": [withFields({ rules: [crucible(3, [0, 1, 2, 3])] })] },
  },
  {
    code: "endless-jumps",
    advice: "A jump is never used up. Count them, and make the count a part of the state.",
    faults: { "boj-1600": [withBudget(30)] },
  },
  {
    code: "missing-move",
    advice: "One kind of move is never tried: a diagonal, a jump, a run, or the way to another floor.",
    faults: {
      "boj-16954": [{ without: /-/ }],
      "boj-1600": [{ without: /jump/ }],
      "boj-25417": [{ without: /run/ }],
      "boj-6593": [{ without: /previous/ }, { without: /next/ }, { without: /floor/ }],
    },
  },
  {
    code: "passing-the-goal",
    advice: "Sliding across the goal counts as reaching it. A slide goes on to its end, and must stop there.",
    faults: {
      "programmers-169199": STOPS_ON_THE_GOAL,
      "leetcode-505": STOPS_ON_THE_GOAL,
      "boj-25417": [withTiles((tile) => (tile.exit ? { ...tile, meta: "stopper" } : tile))],
    },
  },
  {
    code: "stopper-ignored",
    advice: "A run goes on past a 7. It ends on the first one that it enters.",
    faults: { "boj-25417": [withRows((rows) => rows.map((row) => row.replaceAll("7", ".")))] },
  },
  {
    code: "keys-ignored",
    advice:
      "Some keys open nothing: those held at first, or those found on the way. Try each door again after a new key.",
    faults: { "boj-9328": [withBudget(0), withRows((rows) => rows.map((row) => row.replace(/[a-z]/g, ".")))] },
  },
  {
    code: "both-marbles-fall",
    advice: "A tilt wins although the blue marble falls too. Let both roll to their ends before judging it.",
    faults: {
      "boj-13460": [
        {
          misread: (level) => ({
            ...level,
            rules: [marbles(find(rowsOf(level), "B"), (hasRedFallen) => !hasRedFallen)],
          }),
        },
      ],
    },
  },
  {
    code: "tilt-limit",
    advice: "The limit is off by one. Ten tilts are allowed, and eleven are not.",
    faults: { "boj-13460": [9, 11].map((most) => ({ print: (cost = Infinity) => String(cost <= most ? cost : -1) })) },
  },
  {
    code: "steps-counted",
    advice: "The player's steps are counted. Only pushes count, so walking costs nothing.",
    faults: { "leetcode-1263": [withFields({ pushCost: 0, moveCost: 1 })] },
  },
  {
    code: "player-ignored",
    advice: "The box is pushed from a side to which the player cannot walk.",
    faults: { "leetcode-1263": [withFields({ rules: [ghost] })] },
  },
  {
    code: "quarters-alone",
    advice:
      "Each quarter is solved alone, with the other robots' doors open. Such a door can force a worse order of keys.",
    faults: { "aoc-2019-18-2": [withRows(openForeignDoors)] },
  },
  {
    code: "free-portal",
    advice: "Going through a portal is free. It takes one step.",
    faults: { "aoc-2019-20": [withTiles((tile) => (tile.teleport ? { ...tile, cost: 0 } : tile))] },
  },
  {
    code: "descent-limited",
    advice: "A step may drop by at most 1. Only rising is limited, and any drop is allowed.",
    faults: {
      "aoc-2022-12": [
        { misread: (level) => hills(rowsOf(level), (from, to) => Math.abs(heightOf(to) - heightOf(from)) <= 1) },
      ],
    },
  },
  {
    code: "end-height",
    advice: "E can be entered from any height. It is as high as z.",
    faults: { "aoc-2022-12": [withTiles((tile) => (tile.exit ? { exit: true } : tile))] },
  },
  {
    code: "lever-ignored",
    advice: "The exit is reached without the lever.",
    faults: { "programmers-159993": [withTiles((tile) => (tile.checkpoint ? {} : tile))] },
  },
  {
    code: "exit-as-wall",
    advice: "The exit is a wall until the lever is pulled. It may be crossed before.",
    faults: { "programmers-159993": [withFields({ rules: [shutUntilLever] })] },
  },
  {
    code: "no-return",
    advice: "The route ends on the last number. It has to come back to 0, and the best order may then be another.",
    faults: { "aoc-2016-24-2": [withTiles((tile) => ({ ...tile, exit: false }))] },
  },
];
