/** Known wrong approaches, each acted out by a learner's breadth-first search with one fault. The truth never comes from here. */

import type { LevelDocument } from "../index.js";
import { createLevel, type Level } from "../index.js";
import { type Form, mapsOf, type Problem, type Puzzle, readCases } from "../judge/problem.js";
import { misplay } from "./misplay.js";
import { MISREADINGS } from "./misreadings.js";

export interface Fault {
  /** The directions that are tried, in order, as indexes into `STEPS`. */
  order?: readonly number[];
  /** "legs" runs one search for each stop, and never clears the marks. "once" does not even take a cheaper way to a cell. */
  visited?: "cells" | "legs" | "once";
  breaks?: number;
  doors?: "open" | "take the key" | "take the key for good";
  stops?: "any order" | "later are walls" | "others are walls";
  isNearestFirst?: boolean;
  isStartSwapped?: boolean;
  isGoalOutside?: boolean;
  offset?: number;

  // For `misplay`.
  /** Dijkstra's algorithm, with one cost for each cell. */
  isCheapestFirst?: boolean;
  rewrite?(puzzle: Puzzle): Puzzle;
  misread?(level: LevelDocument, puzzle: Puzzle): LevelDocument;
  print?(cost: number | undefined): string;
  /** The actions that are never tried, and the most that a move may cost. */
  without?: RegExp;
  dearestMove?: number;
}

export interface Mistake {
  readonly code: string;
  readonly advice: string;
  /** The ways in which it is commonly made. */
  readonly faults: readonly Fault[];
}

const STEPS = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
];
const ordersOf = (ways: number[]): number[][] =>
  ways.length === 0
    ? [[]]
    : ways.flatMap((way) => ordersOf(ways.filter((other) => other !== way)).map((rest) => [way, ...rest]));
const ORDERS = ordersOf([0, 1, 2, 3]);
const hasBreaks = ({ state, budget }: Form): boolean => state === "breaks" && budget !== undefined;
const hasStops = ({ state, things }: Form): boolean => state === "stops" && (things?.[1] ?? 0) > 1;
const hasKeys = ({ state }: Form): boolean => state === "keys";

/** Whether `search` below knows the problem. The others are played from their declarations. */
export const isClassic = ({ state, returns }: Form): boolean => state !== "other" && !returns;

const MISTAKES: readonly (Mistake & { applies(form: Form): boolean })[] = [
  {
    code: "one-visited-set",
    advice:
      "One visited set serves all states. A cell must be visited again when what is carried differs, so mark (cell, state).",
    applies: (form) => hasBreaks(form) || hasStops(form) || !["breaks", "stops"].includes(form.state),
    faults: ORDERS.flatMap((order) => [
      { order, visited: "cells" as const },
      { order, visited: "legs" as const },
    ]),
  },
  {
    code: "goal-outside",
    advice:
      "The goal is never met. Counted from 0, the last cell is (N-1, M-1) and not (N, M). Never moving down or right looks the same.",
    applies: (form) => form.goal === "corner" || hasBreaks(form),
    faults: [{ isGoalOutside: true }],
  },
  {
    code: "off-by-one",
    advice: "Moves are counted for cells, or cells for moves. A route has one cell more than it has moves.",
    applies: () => true,
    faults: [{ offset: 1 }, { offset: -1 }],
  },
  {
    code: "endless-breaks",
    advice: "A break is never used up. Count it on entering a wall.",
    applies: hasBreaks,
    faults: [{ breaks: Infinity }],
  },
  { code: "no-breaks", advice: "No wall is ever broken.", applies: hasBreaks, faults: [{ breaks: 0 }] },
  {
    code: "missing-direction",
    advice: "A direction is left out. A best route may have to lead away from the goal, so try all four.",
    applies: () => true,
    faults: [
      [1, 2, 3],
      [0, 2, 3],
      [0, 1, 3],
      [0, 1, 2],
      [1, 3],
    ].map((order) => ({ order })),
  },
  {
    code: "key-used-up",
    advice: "A key is used up by its door. Keys are kept, and open their doors any number of times.",
    applies: hasKeys,
    faults: [{ doors: "take the key" }, { doors: "take the key for good" }],
  },
  {
    code: "doors-ignored",
    advice: "Doors let the walker pass without their keys.",
    applies: hasKeys,
    faults: [{ doors: "open" }],
  },
  {
    code: "checkpoint-out-of-order",
    advice: "A checkpoint is counted out of order. Passing one early does nothing.",
    applies: hasStops,
    faults: [{ stops: "any order" }],
  },
  {
    code: "checkpoint-as-wall",
    advice: "A checkpoint is treated as a wall. One that is not next is ordinary floor.",
    applies: hasStops,
    faults: [{ stops: "later are walls" }, { stops: "others are walls" }],
  },
  {
    code: "nearest-first",
    advice: "The nearest target is always taken next, which is not always best. Search over (cell, targets seen).",
    applies: ({ state, goal }) => goal === "all" && state !== "stops",
    faults: ORDERS.map((order) => ({ order, isNearestFirst: true })),
  },
  {
    code: "rows-and-columns-swapped",
    advice: "Rows and columns are swapped. Check which of the two the input gives first.",
    applies: ({ givesStart }) => givesStart === true,
    faults: [{ isStartSwapped: true }],
  },
];

const named = (code: string): Mistake => MISTAKES.find((mistake) => mistake.code === code) as Mistake;

export const SWAPPED: Mistake = named("rows-and-columns-swapped");

export const NOT_RESET: Mistake = {
  code: "not-reset",
  advice:
    "Each map is right alone, and wrong after another. Read every map, and clear all that the last one left behind.",
  faults: [],
};

const inEveryOrder = (visited: Fault["visited"]): Fault[] => ORDERS.map((order) => ({ order, visited }));

/** The problems in which a cell has several states, those in which moves differ in cost, and those with both. */
const WITH_STATES = /16933|2022-24|14461|1726|6087|67259|2024-16|2023-17|1600|159993/;
const WITH_COSTS = /1261|2290|-505/;
const WITH_BOTH = /14461|6087|67259|2024-16|2023-17/;

const BY_DIJKSTRA = inEveryOrder("cells")
  .filter((_, index) => index % 4 === 0)
  .map((fault) => ({ ...fault, isCheapestFirst: true }));

export function mistakesOf({ name, form }: Problem): Mistake[] {
  if (isClassic(form)) return MISTAKES.filter(({ applies }) => applies(form));
  const own = MISREADINGS.map(({ code, advice, faults }) => ({ code, advice, faults: faults[name] ?? [] }));
  const isCounted = name !== "boj-16954" && name !== "boj-9328";
  return [
    ...own,
    {
      ...named("one-visited-set"),
      faults: WITH_STATES.test(name) ? [...inEveryOrder("cells"), ...(WITH_BOTH.test(name) ? BY_DIJKSTRA : [])] : [],
    },
    {
      code: "first-arrival-kept",
      advice:
        "The first way to a cell is kept, but moves differ in cost. Use Dijkstra's algorithm, or take a cheaper way too.",
      faults: WITH_COSTS.test(name) ? inEveryOrder("once") : [],
    },
    {
      code: "off-by-one",
      advice: "Every answer is off by one. Check the first value, and what is counted.",
      faults: isCounted ? named("off-by-one").faults : [],
    },
  ].filter(({ faults }) => faults.length > 0);
}

/** A state is a number: the breaks used, the sword, the stops passed, or bits for what is held and, 16 higher, what was ever taken. */
function enter(form: Form, budget: number, fault: Fault, state: number, symbol: string): number | undefined {
  const code = symbol.charCodeAt(0);
  if (symbol === "#") {
    if (form.state === "sword") return state || undefined;
    if (form.state !== "breaks" || state >= (fault.breaks ?? budget)) return undefined;
    return fault.breaks === Infinity ? 0 : state + 1;
  }
  if (symbol === "!") return 1;
  if (symbol >= "a") {
    const bit = 1 << (code - 97);
    return fault.doors === "take the key for good" && state & (bit << 16) ? state : state | bit | (bit << 16);
  }
  if (symbol >= "A") {
    const bit = 1 << (code - 65);
    return fault.doors === "open" ? state : state & bit ? state & ~(fault.doors ? bit : 0) : undefined;
  }
  const stop = Number(symbol);
  if (!(stop > 0)) return state;
  if (form.state === "tour" || fault.stops === "any order") return state | (1 << (stop + 15));
  if (stop === state + 1) return stop;
  return fault.stops === "others are walls" || (fault.stops === "later are walls" && stop > state) ? undefined : state;
}

function search(form: Form, { rows, budget }: Puzzle, fault: Fault): number | undefined {
  const cells = rows.join("");
  const width = rows[0].length;
  const place = (cell: number): number =>
    fault.isStartSwapped ? (cell % width) * width + Math.floor(cell / width) : cell;
  const [start, exit] =
    form.goal === "corner" ? [0, cells.length - 1] : [place(cells.indexOf("@")), place(cells.indexOf(">"))];
  const count = cells.replace(/[^a-z\d]/g, "").length;
  let wanted = 0;
  for (const [symbol] of cells.matchAll(/[a-z\d]/g))
    wanted |= 1 << (15 + (Number(symbol) || symbol.charCodeAt(0) - 96));
  const isWon = (cell: number, state: number): boolean => {
    if (form.goal !== "all") return form.doors === "any" ? cells[cell] === ">" : cell === exit;
    return form.state === "stops" && fault.stops !== "any order" ? state === count : (state & wanted) === wanted;
  };
  const keyOf = (cell: number, state: number): number => (fault.visited ? cell : state * cells.length + cell);
  const seen = new Set([keyOf(start, 0)]);
  let queue = [[start, 0, 0]];
  for (let head = 0; head < queue.length; head++) {
    const [cell, state, moves] = queue[head];
    if (isWon(cell, state)) return moves;
    for (const way of fault.order ?? ORDERS[0]) {
      const x = (cell % width) + STEPS[way][0];
      const y = Math.floor(cell / width) + STEPS[way][1];
      const after = rows[y]?.[x] === undefined ? undefined : enter(form, budget, fault, state, rows[y][x]);
      if (after === undefined || seen.has(keyOf(y * width + x, after))) continue;
      seen.add(keyOf(y * width + x, after));
      const beginsLeg = after !== state && form.goal === "all" && (fault.isNearestFirst || fault.visited === "legs");
      if (beginsLeg) {
        queue = [];
        head = -1;
      }
      queue.push([y * width + x, after, moves + 1]);
      if (beginsLeg) break;
    }
  }
  return undefined;
}

/** Dozens of faults are played on one puzzle. */
const readings = new WeakMap<Puzzle, { document: LevelDocument; level: Level }>();

function readingOf(problem: Problem, puzzle: Puzzle): { document: LevelDocument; level: Level } {
  const known = readings.get(puzzle);
  if (known !== undefined) return known;
  const [document] = readCases(problem, problem.write(puzzle));
  const reading = { document, level: createLevel(document) };
  readings.set(puzzle, reading);
  return reading;
}

function predictOne(problem: Problem, puzzle: Puzzle, fault: Fault): string {
  const offset = (cost: number | undefined): number | undefined =>
    cost === undefined ? cost : cost + (fault.offset ?? 0);
  if (isClassic(problem.form))
    return problem.print(offset(fault.isGoalOutside ? undefined : search(problem.form, puzzle, fault)), {
      meta: puzzle,
    });
  const { document, level } = readingOf(problem, fault.rewrite?.(puzzle) ?? puzzle);
  return (fault.print ?? problem.print)(offset(misplay(fault.misread?.(document, puzzle) ?? level, fault)), document);
}

/** What a program with this fault prints for a small puzzle. With none, it is right. */
export function predict(problem: Problem, puzzle: Puzzle, fault: Fault = {}): string {
  return mapsOf(puzzle)
    .map((map) => predictOne(problem, map, fault))
    .join("\n");
}
