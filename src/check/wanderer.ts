/**
 * Tries to lose: by wasteful random play, or by the planner's search from some way along a winning line. That meets a
 * trap which the orderly search would reach late, or which lies beside a question that it cannot answer. It gives up
 * wherever an answer takes long.
 */

import type { PackedState } from "../game/state.js";
import { Lottery } from "../search/graph/lottery.js";
import type { Meter, Work } from "../search/scheduler/meter.js";
import type { Planner } from "../search/winnability/reduced/planner.js";
import { type StateGraph, WON } from "../search/winnability/reduced/state-graph.js";
import type { Winnability } from "../search/winnability/reduced/winnability.js";

/** The least promising of so many choices is taken, which changes from game to game. */
const MOST_SAMPLES = 4;

interface LostGame {
  readonly graph: StateGraph;
  readonly choices: readonly number[];
}

export class Wanderer {
  private readonly dice = new Lottery();
  private games = 0;
  private readonly scratch: PackedState;

  constructor(
    private readonly wins: Winnability,
    private readonly meter: Meter,
  ) {
    this.scratch = wins.graph.regions.model.first();
  }

  /** Plays one game. Returns its choices, up to one that loses, if it was lost. Each question gets `patience`. */
  *play(searched: StateGraph, patience: number): Work<LostGame | undefined> {
    const { wins, meter } = this;
    const graph = wins.planner === undefined ? searched : wins.graph;
    this.games++;
    const line =
      wins.planner === undefined ? yield* this.playAtRandom(graph) : yield* this.stray(wins.planner, patience);
    const states = yield* graph.statesAlong(line);
    // A later question may reorder a state's choices.
    const choices = yield* graph.choicesAlong(line);
    const { scratch } = this;
    function* canWin(id: number): Work<boolean | undefined> {
      const judged = id === WON || graph === wins.graph ? id : yield* wins.idOf(graph.load(id, scratch));
      return yield* wins.canWin(judged, meter.effort + patience);
    }
    if ((yield* canWin(states[choices.length])) !== false) return undefined;
    for (let alive = 0, middle = choices.length - 1; middle > alive; middle = (alive + choices.length) >> 1) {
      const isAlive = yield* canWin(states[middle]);
      if (isAlive === undefined) return undefined;
      if (isAlive) alive = middle;
      else choices.length = middle;
    }
    return { graph, choices };
  }

  /** Near the end of a winning line little is left to decide, so the first games begin there. */
  private *stray(planner: Planner, patience: number): Work<number[]> {
    const { wins, dice, meter } = this;
    const line = yield* wins.winningLine();
    line.length -= Math.min(line.length, 1 + dice.below(this.games % 2 === 0 ? line.length : this.games));
    const from = (yield* wins.graph.statesAlong(line))[line.length];
    return [...line, ...(yield* planner.findLoss(from, meter.effort + patience))];
  }

  private *playAtRandom(graph: StateGraph): Work<number[]> {
    const { meter, dice } = this;
    const line: number[] = [];
    const visited = new Set<number>();
    for (let id = yield* graph.first(); id !== WON && graph.countChoices(id) > 0 && !visited.has(id); ) {
      visited.add(id);
      let worst = dice.below(graph.countChoices(id));
      for (let left = this.games % MOST_SAMPLES; left > 0; left--) {
        const other = dice.below(graph.countChoices(id));
        if (graph.promiseOf(yield* graph.follow(id, other)) < graph.promiseOf(yield* graph.follow(id, worst)))
          worst = other;
      }
      line.push(worst);
      id = yield* graph.follow(id, worst);
      if (meter.isDue() || meter.allowance(1) === 0) yield;
    }
    return line;
  }
}
