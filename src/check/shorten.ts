/**
 * Looks for a shorter trap than the one that is known, in two ways. Games are listed by their number of moves, which
 * finds a trap near the start. And moves are left out of the known trap, which keeps what a deep one needs. Either way
 * a trap counts only once it is proved like any other.
 */

import { ILLEGAL } from "../game/game.js";
import type { PackedState } from "../game/state.js";
import type { Winnability } from "../search/closure/winnability.js";
import { StateList } from "../search/direct/state-list.js";
import { IntList } from "../search/graph/int-list.js";
import { Spread } from "../search/graph/spread.js";
import type { Meter, Work } from "../search/meter.js";
import type { Proof, Trap } from "../search/proof.js";
import { threshold } from "../search/threshold.js";
import { giveUpAfter } from "../search/turns.js";
import { findFatalMove } from "./fatal-move.js";

/** Each way gets this effort, besides a share of what the verdict took. */
const LEAST_EFFORT = threshold("effort to shorten a trap", 10_000_000, [0, 2000]);
const SHARE = 0.5;
const SHARE_IF_BRIEF = 0.08;
/** A game counts as lost only if that is proved within this effort. */
const PATIENCE = 20_000;

/** A move that changes more than the walker's place. */
interface Deed {
  readonly cell: number;
  readonly action: number;
}

class Shortener {
  constructor(
    private readonly wins: Winnability,
    private readonly proof: Proof,
    private readonly meter: Meter,
  ) {}

  private get length(): number {
    return (this.proof.trap as Trap).actions.length;
  }

  private *isLost(state: PackedState): Work<boolean> {
    const { wins, meter } = this;
    return (yield* wins.canWin(yield* wins.idOf(state), meter.effort + PATIENCE)) === false;
  }

  private *offer(lostGame: readonly number[], giveUpAt: number): Work<void> {
    const trap = yield* findFatalMove(this.wins, lostGame, giveUpAt);
    if (trap !== undefined) this.proof.addTrap(trap);
  }

  *listGames(effort: number): Work<void> {
    const { meter } = this;
    const { regions } = this.wins.graph;
    const { game } = regions.model;
    const states = new StateList(game, regions.model.first(), meter);
    // By state: the one before it, the action between them, and its number of moves or -1 if play ends there.
    const parents = new IntList(meter);
    const actions = new IntList(meter);
    const depths = new IntList(meter);
    for (let id = 0; id < states.size && depths.get(id) + 1 < this.length; id++) {
      for (let action = 0; action < game.actions.length && depths.get(id) >= 0; action++) {
        const before = states.load(id).clone();
        const next = states.size;
        if (states.follow(action) !== next) continue;
        const after = states.load(next);
        const region = regions.regionOf(after.cell);
        const hasOnlyWalked = regions.regionOf(before.cell) === region && isSameSituation(before, after);
        const isWon = game.isWon(after);
        const isLost = !isWon && !hasOnlyWalked && (yield* this.isLost(after));
        parents.set(next, id);
        actions.set(next, action);
        depths.set(next, isWon || isLost ? -1 : depths.get(id) + 1);
        if (!isLost) continue;
        const played: number[] = [];
        for (let at = next; at > 0; at = parents.get(at)) played.push(actions.get(at));
        yield* this.offer(played.reverse(), meter.effort + effort / 2);
      }
      meter.effort += 60;
      if (meter.isDue()) yield;
    }
  }

  /** Leaves out runs of deeds, long ones first, for as long as the game is still lost. */
  *leaveOut(effort: number): Work<void> {
    const { meter, proof } = this;
    const giveUpAt = meter.effort + effort / 2;
    const spread = new Spread(this.wins.graph.regions.model.entryIds.length, true, meter);
    let best = (proof.trap as Trap).actions;
    let deeds = this.deedsOf(best);
    for (let run = deeds.length >> 1, from = -1; meter.effort < giveUpAt; from += run) {
      if (from >= deeds.length - 1) {
        if (run <= 1) break;
        run >>= 1;
        from = 0;
      }
      const kept = deeds.filter(
        (_, index) => from < 0 || index < from || index >= from + run || index === deeds.length - 1,
      );
      const { actions, state } = yield* this.playDeeds(kept, spread);
      const isBetter = actions.length < best.length && (yield* this.isLost(state));
      if (isBetter) {
        best = actions;
        deeds = this.deedsOf(best);
      }
      if (isBetter || from < 0) from = Math.max(0, from) - run;
      if (run === 0) break;
    }
    if (best.length < this.length) yield* this.offer(best, giveUpAt + effort);
  }

  /** The last move is always one. */
  private deedsOf(actions: readonly number[]): Deed[] {
    const { model } = this.wins.graph.regions;
    const state = model.first();
    this.meter.effort += actions.length * 15;
    return actions.flatMap((action, index) => {
      const { cell } = state;
      state.changes = 0;
      model.game.step(state, action);
      return state.changes !== 0 || index === actions.length - 1 ? { cell, action } : [];
    });
  }

  /** Walks to each deed by the shortest way that changes nothing, and passes over those that cannot be done. */
  private *playDeeds(deeds: readonly Deed[], spread: Spread): Work<{ actions: number[]; state: PackedState }> {
    const { meter } = this;
    const { model } = this.wins.graph.regions;
    const { game } = model;
    const state = model.first();
    const tried = model.first();
    const count = game.actions.length;
    const actions: number[] = [];
    const tryMove = (cell: number, action: number): boolean => {
      tried.copyFrom(state).cell = cell;
      meter.effort += 15;
      return game.step(tried, action) !== ILLEGAL && !game.isWon(tried);
    };
    // By cell: the action that first came to it.
    const arrivals = new Map<number, number>();
    for (const deed of deeds) {
      spread.clear();
      spread.offer(state.cell, 0, -1);
      yield* spread.run((cell) => {
        for (let action = 0; action < count && cell !== deed.cell; action++) {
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
}

function isSameSituation(before: PackedState, after: PackedState): boolean {
  before.cell = after.cell;
  return before.equals(after);
}

export function* shortenTrap(wins: Winnability, proof: Proof, isBrief: boolean, meter: Meter): Work<void> {
  const effort = isBrief ? meter.effort * SHARE_IF_BRIEF : LEAST_EFFORT.value + meter.effort * SHARE;
  if (isBrief && wins.planner === undefined) return;
  const shortener = new Shortener(wins, proof, meter);
  yield* shortener.leaveOut(effort);
  yield* giveUpAfter(meter.effort + effort, shortener.listGames(effort), meter);
}
