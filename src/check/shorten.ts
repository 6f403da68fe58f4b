/**
 * Looks for a shorter trap than the one that is known. What it finds counts only once it is proved like any other trap,
 * so nothing here bears on the verdict.
 */

import type { Meter, Work } from "../search/scheduler/meter.js";
import { threshold } from "../search/scheduler/threshold.js";
import { giveUpAfter } from "../search/scheduler/turns.js";
import type { Proof, Trap } from "../search/winnability/proof.js";
import type { Winnability } from "../search/winnability/reduced/winnability.js";
import { listEarlyTraps } from "./early-traps.js";
import { leaveOutDeeds } from "./leave-out.js";

/** The effort that each way gets, for a whole check and under `verdictOnly`, besides a part of what the verdict took. */
const LEAST_EFFORT = threshold("effort to shorten a trap", 10_000_000, [0, 2000]);
const BRIEF_EFFORT = 100_000;
/** Under `verdictOnly` a trap of so few moves is left as it is. */
const SHORT_TRAP = 20;
/** Random play among blocks can leave a trap of thousands of moves, which is of no use to anyone. */
const LONG_TRAP = 500;
const EFFORT_A_FURTHER_MOVE = 15_000;

export function* shortenTrap(wins: Winnability, proof: Proof, isBrief: boolean, meter: Meter): Work<void> {
  const moves = (): number => (proof.trap as Trap).actions.length;
  if (isBrief && (wins.planner === undefined || moves() <= SHORT_TRAP)) return;
  const usual = isBrief ? BRIEF_EFFORT + meter.effort / 8 : LEAST_EFFORT.value + meter.effort / 2;
  const effort = usual + Math.max(0, moves() - LONG_TRAP) * EFFORT_A_FURTHER_MOVE;
  yield* giveUpAfter(meter.effort + effort, listEarlyTraps(wins, proof, isBrief ? 0 : effort / 2, meter), meter);
  if (!isBrief || moves() > LONG_TRAP) yield* leaveOutDeeds(wins, proof, effort, meter);
}
