/** Shortens a deep trap by leaving out what it does not need, and walking straight from each thing that is left to the next. */

import { ILLEGAL } from "../game/game.js";
import type { PackedState } from "../game/state.js";
import { Spread } from "../search/graph/spread.js";
import type { Meter, Work } from "../search/scheduler/meter.js";
import type { Model } from "../search/task/model.js";
import type { Proof, Trap } from "../search/winnability/proof.js";
import type { Winnability } from "../search/winnability/reduced/winnability.js";
import { findFatalMove, isPlainlyLost } from "./fatal-move.js";

/** A move that changes more than the walker's place, or the last move. */
interface Deed {
  readonly cell: number;
  readonly action: number;
}

interface Game {
  readonly actions: readonly number[];
  readonly state: PackedState;
}

function deedsOf(model: Model, actions: readonly number[]): Deed[] {
  const state = model.first();
  return actions.flatMap((action, index) => {
    const { cell } = state;
    state.changes = 0;
    model.game.step(state, action);
    return state.changes !== 0 || index === actions.length - 1 ? { cell, action } : [];
  });
}

/** Walks to each deed by the shortest way that changes nothing, and passes over those that cannot be done. */
function* play(model: Model, deeds: readonly Deed[], spread: Spread, meter: Meter): Work<Game> {
  const { game } = model;
  const state = model.first();
  const tried = model.first();
  const actions: number[] = [];
  // By cell: the action that first came to it.
  const arrivals = new Map<number, number>();
  const tryMove = (cell: number, action: number): boolean => {
    tried.copyFrom(state).cell = cell;
    meter.effort += 15;
    return game.step(tried, action) !== ILLEGAL && !game.isWon(tried);
  };
  for (const deed of deeds) {
    spread.clear();
    spread.offer(state.cell, 0, -1);
    yield* spread.run((cell) => {
      for (let action = 0; action < game.actions.length && cell !== deed.cell; action++) {
        if (!tryMove(cell, action) || tried.changes !== 0 || spread.costs[tried.cell] < Infinity) continue;
        spread.offer(tried.cell, spread.costs[cell] + 1, cell);
        arrivals.set(tried.cell, action);
      }
      return spread.costs[deed.cell] < Infinity;
    });
    if (meter.isDue()) yield;
    if (spread.costs[deed.cell] === Infinity || !tryMove(deed.cell, deed.action)) continue;
    const walk = [deed.action];
    for (let cell = deed.cell; spread.links[cell] >= 0; cell = spread.links[cell])
      walk.push(arrivals.get(cell) as number);
    for (const action of walk.reverse()) actions.push(action);
    state.copyFrom(tried);
  }
  return { actions, state };
}

/** It leaves out runs of deeds, long ones first, for half the effort. The rest goes into finding the fatal move. */
export function* leaveOutDeeds(wins: Winnability, proof: Proof, effort: number, meter: Meter): Work<void> {
  const { model } = wins.graph.regions;
  const spread = new Spread(model.entryIds.length, true, meter);
  const giveUpAt = meter.effort + effort / 2;
  const known = (proof.trap as Trap).actions;
  let best = known;
  let deeds = deedsOf(model, best);
  function* tryWithout(from: number, count: number): Work<boolean> {
    const kept = deeds.toSpliced(from, Math.min(count, deeds.length - 1 - from));
    const { actions, state } = yield* play(model, kept, spread, meter);
    if (actions.length >= best.length || !(yield* isPlainlyLost(wins, state, meter))) return false;
    best = actions;
    deeds = deedsOf(model, best);
    return true;
  }
  yield* tryWithout(0, 0);
  for (let count = deeds.length >> 1; count > 0; count >>= 1)
    for (let from = 0; from < deeds.length - 1 && meter.effort < giveUpAt; )
      if (!(yield* tryWithout(from, count))) from += count;
  const trap = best === known ? undefined : yield* findFatalMove(wins, best, giveUpAt + effort / 2);
  if (trap !== undefined) proof.addTrap(trap);
}
