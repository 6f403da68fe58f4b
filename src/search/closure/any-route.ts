/** Some winning route, or the proof that there is none, from the search over closures. */

import { toRoute } from "../../game/route.js";
import type { Task } from "../../game/task.js";
import { LARGEST_COST } from "../../level/tile.js";
import type { Searching } from "../kernel.js";
import { findWinningOrder } from "../locks/winning-order.js";
import type { Meter, Work } from "../meter.js";
import { prepareWinnability } from "./prepare.js";
import type { Winnability } from "./winnability.js";
import { Witness } from "./witness.js";

function* winningChoices(wins: Winnability, meter: Meter): Work<number[] | undefined> {
  const { graph, locks } = wins;
  if (locks !== undefined)
    return (yield* findWinningOrder(locks, () => false, meter))?.map((lock) => locks.nodes[lock].choice);
  return (yield* wins.canWin(graph.first())) ? graph.choicesAlong(wins.winningLine()) : undefined;
}

export function* findAnyRoute(task: Task, meter: Meter): Searching {
  const wins = yield* prepareWinnability(task, new Set(), meter);
  return yield* playToWin(task, wins, meter);
}

export function* playToWin(task: Task, wins: Winnability, meter: Meter): Searching {
  const choices = yield* winningChoices(wins, meter);
  if (choices === undefined) return undefined;
  const { closure, regions } = wins.graph;
  const witness = new Witness(closure, meter);
  const aims = [...choices.map((choice) => ({ choice })), "win" as const];
  // What is left lying can be fetched later only where every step can be taken back.
  for (const isGreedy of [false, true]) {
    witness.restart();
    for (const aim of aims) if (!(yield* witness.walk(aim, isGreedy))) break;
    if (!regions.model.game.isWon(witness.state)) continue;
    const { actions } = witness;
    // The model of a verdict leaves out what only costs.
    return { cost: Math.min(LARGEST_COST, toRoute({ ...task, query: { omitPath: true } }, { actions }).cost), actions };
  }
  throw new Error("A winning line could not be played out.");
}
