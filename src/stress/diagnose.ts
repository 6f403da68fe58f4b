/** Names a mistake only if it accounts for nearly every input on which either it or the program is wrong. */
import type { Problem, Puzzle } from "../judge/problem.js";
import type { Random } from "../sample/random.js";
import { isClassic, type Mistake, mistakesOf, NOT_RESET, predict, SWAPPED } from "./mistakes.js";
import { afterOthers, exposing, smallPuzzle, surviving } from "./plan.js";
import { samplesOf } from "./samples.js";

export interface Observation {
  readonly puzzle: Puzzle;
  readonly isRight: boolean;
  /** Undefined if the program gave no answer. */
  readonly answer: string | undefined;
}

const PROBES_EACH = 5;
const LEAST_SUPPORT = 4;
const LEAST_SHARE = 0.85;

export function probesFor(random: Random, problem: Problem): Puzzle[] {
  const aimed = mistakesOf(problem).flatMap((mistake) => {
    const count = PROBES_EACH * (mistake.faults.length > 5 ? 2 : mistake.faults.length);
    return random.times(count, count, (turn) => exposing(random, problem, mistake, turn) ?? []);
  });
  const faults = mistakesOf(problem).flatMap((mistake) => (mistake.code === "missing-direction" ? mistake.faults : []));
  const passable = [...faults, ...faults].flatMap((fault) => surviving(random, problem, fault) ?? []);
  const squares = random.times(12, 12, () => smallPuzzle(random, problem, true));
  const several = problem.form.hasSeveralMaps ? squares.map((puzzle) => afterOthers(random, problem, puzzle)) : [];
  return [...aimed.flat(), ...passable, ...squares, ...several, ...samplesOf(problem)];
}

/** Sizes read the wrong way round give crashes and nonsense, but never on a square. */
function failsOnlyOnOblongs(observations: readonly Observation[]): boolean {
  const isSquare = ({ puzzle: { rows } }: Observation): boolean => rows.length === rows[0].length;
  const squares = observations.filter(isSquare);
  const oblongs = observations.filter((it) => !isSquare(it));
  const failures = oblongs.filter(({ isRight }) => !isRight).length;
  return (
    squares.length >= 10 &&
    squares.every(({ isRight }) => isRight) &&
    failures >= Math.max(LEAST_SUPPORT, oblongs.length * 0.6)
  );
}

function failsOnlyAfterOthers(observations: readonly Observation[]): boolean {
  const failures = observations.filter(({ isRight }) => !isRight);
  return failures.length >= LEAST_SUPPORT && failures.every(({ puzzle }) => puzzle.earlier !== undefined);
}

export function diagnose(problem: Problem, observations: readonly Observation[]): Mistake | undefined {
  if (failsOnlyAfterOthers(observations)) return NOT_RESET;
  // A fault that seldom finds a route would otherwise explain a program that always gives up.
  if (!isClassic(problem.form) && observations.every(({ answer }) => answer === observations[0].answer))
    return undefined;
  const truths = observations.map(({ puzzle }) => predict(problem, puzzle));
  let best: Mistake | undefined;
  let bestShare = LEAST_SHARE;
  for (const mistake of mistakesOf(problem)) {
    for (const fault of mistake.faults) {
      let support = 0;
      let telling = 0;
      for (const [index, { puzzle, isRight, answer }] of observations.entries()) {
        const predicted = predict(problem, puzzle, fault);
        telling += +(!isRight || predicted !== truths[index]);
        support += +(!isRight && predicted === answer);
      }
      if (support >= LEAST_SUPPORT && support / telling > bestShare) {
        best = mistake;
        bestShare = support / telling;
      }
    }
  }
  return best ?? (failsOnlyOnOblongs(observations) ? SWAPPED : undefined);
}
