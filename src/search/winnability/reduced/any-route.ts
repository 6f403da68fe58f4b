/** Some winning route, or the proof that there is none, from the search over closures. */

import { toRoute } from "../../../game/route.js";
import type { Task } from "../../../game/task.js";
import { LARGEST_COST } from "../../../level/tile.js";
import type { Found, Meter, Work } from "../../scheduler/meter.js";
import { Refutation } from "../proof.js";
import { prepareWinnability } from "./prepare.js";
import type { Winnability } from "./winnability.js";
import { findWinningOrder } from "./winning-order.js";
import { type Aim, Witness } from "./witness.js";

function* winningAims(wins: Winnability, meter: Meter): Work<Aim[] | undefined> {
  const { graph, locks } = wins;
  if (locks !== undefined)
    return (yield* findWinningOrder(locks, () => false, meter))?.map((lock) => ({ lock: locks.nodes[lock].region }));
  if (!(yield* wins.canWinAtFirst())) return undefined;
  return (yield* graph.choicesAlong(yield* wins.winningLine())).map((choice) => ({ choice }));
}

export function* findAnyRoute(task: Task, meter: Meter): Work<Found | undefined> {
  const actions = yield* findWinningActions(yield* prepareWinnability(task, new Set(), meter), meter);
  if (actions === undefined) return undefined;
  // The model of a verdict leaves out what only costs.
  return { cost: Math.min(LARGEST_COST, toRoute({ ...task, query: { omitPath: true } }, { actions }).cost), actions };
}

/** Undefined if there is no win. Closures that an oracle judges keep no line to play, unless they are a map of locks. */
export function* findWinningActions(wins: Winnability, meter: Meter): Work<number[] | undefined> {
  const aims = yield* winningAims(wins, meter);
  if (aims === undefined) return undefined;
  const { closure, regions } = wins.graph;
  const witness = new Witness(closure, meter);
  // What is left lying can be fetched later only where every step can be taken back.
  for (const isGreedy of regions.isTwoWay || wins.locks !== undefined ? [false, true] : [true]) {
    witness.restart();
    for (const aim of aims) if (!(yield* witness.walk(aim, isGreedy))) break;
    yield* witness.walk("win", false);
    if (regions.model.game.isWon(witness.state)) return witness.actions;
  }
  throw new Refutation("A winning line could not be played out.");
}
