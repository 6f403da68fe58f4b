/** The inputs to try, in order: edge cases, then those on which known mistakes show, then the largest. */
import type { Form, Problem, Puzzle } from "../judge/problem.js";
import type { Random } from "../sample/random.js";
import { isClassic, type Mistake, mistakesOf, predict } from "./mistakes.js";
import { draftPuzzle, heightsOf, isValid, isWellFormed, makePuzzle, type Size } from "./puzzles.js";
import { samplesOf } from "./samples.js";

const SMALL_CELLS = 30;
const MOST_TRIES = 6000;
/** A try that plays a declaration takes far longer. */
const MOST_PLAYED_TRIES = 60;
const LARGEST_STYLES = [0.05, "maze", 0.3] as const;

/** In the symbols of a puzzle. Each problem takes those that are valid for it. */
const EDGE_CASES = [
  ".",
  "..",
  "./.",
  ".#.",
  ".##.",
  ".#/#.",
  "..#/.##/##.",
  "@>",
  "@/>",
  "@#>",
  "@A>",
  "@Aa>",
  "a@A>",
  "@a#A",
  "@Aa",
  "@1",
  "@#1",
  "@21",
  "@",
  "@F",
  "@B>",
  "@.>.",
];

function clamped(form: Form, height: number, width: number): Size {
  const within = (side: number, [least, most]: readonly [number, number]): number =>
    Math.max(least, Math.min(most, side));
  return { height: within(height, heightsOf(form)), width: within(width, form.sides) };
}

function smallSize(random: Random, { form }: Problem, isSquare = false): Size {
  const rim = form.hasBorder ? 2 : 0;
  const one = random.int(2, isSquare ? 5 : 6);
  const other = isSquare ? one : random.int(3, Math.floor(SMALL_CELLS / one));
  return random.chance(0.5) ? clamped(form, one + rim, other + rim) : clamped(form, other + rim, one + rim);
}

export function smallPuzzle(random: Random, problem: Problem, isSquare = false): Puzzle {
  // Some problems need more room than the smallest sizes have.
  for (let failures = 0; ; failures++) {
    const { height, width } = smallSize(random, problem, isSquare);
    const more = isClassic(problem.form) ? 0 : failures;
    const puzzle = makePuzzle(random, problem, clamped(problem.form, height + more, width + more));
    if (puzzle !== undefined) return puzzle;
  }
}

/** A small puzzle on which the mistake gives a wrong answer. Random grids rarely are one. */
export function exposing(random: Random, problem: Problem, { faults }: Mistake, turn: number): Puzzle | undefined {
  // A step of 7 reaches each of a few variants in turn, and spreads over many.
  const fault = faults[(turn * 7) % faults.length];
  const exposes = (puzzle: Puzzle): boolean =>
    isWellFormed(problem, puzzle) &&
    predict(problem, puzzle, fault) !== predict(problem, puzzle) &&
    isValid(problem, puzzle);
  const samples = samplesOf(problem).filter(exposes);
  const playedTries = samples.length > 0 ? MOST_PLAYED_TRIES / 10 : MOST_PLAYED_TRIES;
  for (let tries = isClassic(problem.form) ? MOST_TRIES : playedTries; tries > 0; tries--) {
    const puzzle = draftPuzzle(random, problem, smallSize(random, problem, fault.isStartSwapped));
    if (exposes(puzzle)) return puzzle;
  }
  return samples[turn % samples.length];
}

/** A small puzzle on which a fault still finds a route. It tells apart mistakes that nearly always find none. */
export function surviving(random: Random, problem: Problem, fault: Mistake["faults"][number]): Puzzle | undefined {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const puzzle = draftPuzzle(random, problem, smallSize(random, problem));
    if (!isWellFormed(problem, puzzle) || !/^\d/.test(predict(problem, puzzle, fault))) continue;
    if (isValid(problem, puzzle)) return puzzle;
  }
  return undefined;
}

/** The same puzzle after one or two others. */
export function afterOthers(random: Random, problem: Problem, puzzle: Puzzle): Puzzle {
  return { ...puzzle, earlier: random.times(1, 2, () => smallPuzzle(random, problem)) };
}

function* edgeCases(random: Random, problem: Problem): Generator<Puzzle | undefined> {
  const { sides, budget = [0, 0] } = problem.form;
  for (const text of EDGE_CASES) {
    const puzzle = { rows: text.split("/"), budget: budget[0] };
    if (isValid(problem, puzzle)) yield puzzle;
  }
  yield* samplesOf(problem);
  const least = sides[0];
  const longer = Math.max(least, Math.min(sides[1], 8));
  for (const walls of [0, 0.6]) {
    for (const [height, width] of [
      [least, least],
      [least, longer],
      [longer, least],
    ])
      yield makePuzzle(random, problem, { height, width }, { walls });
  }
}

function* smallAndMiddling(random: Random, problem: Problem, count: number): Generator<Puzzle | undefined> {
  const { sides } = problem.form;
  const mistakes = mistakesOf(problem);
  yield* edgeCases(random, problem);
  for (let turn = 0; turn < count * (isClassic(problem.form) ? 0.6 : 0.25); turn++)
    yield exposing(random, problem, mistakes[turn % mistakes.length], Math.floor(turn / mistakes.length));
  for (let turn = 0; ; turn++) {
    const side = (): number => random.int(Math.min(sides[1], 5), Math.min(sides[1], 20));
    yield turn < count * 0.15
      ? smallPuzzle(random, problem)
      : makePuzzle(random, problem, clamped(problem.form, side(), side()));
  }
}

export function* planPuzzles(random: Random, problem: Problem, runs: number): Generator<Puzzle> {
  const largest = LARGEST_STYLES.slice(0, Math.floor(runs / 10));
  const { form } = problem;
  let left = runs - largest.length;
  for (const puzzle of smallAndMiddling(random, problem, left)) {
    if (puzzle === undefined) continue;
    if (left-- === 0) break;
    yield form.hasSeveralMaps && left % 3 === 0 ? afterOthers(random, problem, puzzle) : puzzle;
  }
  // A vault of 26 keys with open ground is out of any program's reach, and unlike the real inputs.
  for (const walls of largest) {
    const puzzle = makePuzzle(random, problem, clamped(form, Infinity, Infinity), {
      walls: form.hasBorder ? "maze" : walls,
      isFull: true,
    });
    if (puzzle !== undefined) yield puzzle;
  }
}
