/** The exhaustive search, one state at a time and with its reasons, for teaching. It is far slower than `solve`. */
import { withAvoidedTiles } from "../level/avoid.js";
import { DIRECTIONS, type Direction, DX, DY } from "../level/directions.js";
import { isWon } from "../level/goal.js";
import type { Progress } from "../level/progress.js";
import { move } from "../level/rules.js";
import { readTask, requireGoal, toState } from "../level/task.js";
import type { LevelDocument, Point, Query, State } from "../level/types.js";
import { boardOf, type Level } from "./level.js";
import { explainRefusal } from "./play.js";

export interface Decision {
  direction: Direction;
  to: Point;
  /** "known" is a state that was reached at no greater cost before. */
  outcome: "queued" | "known" | "refused";
  reason: string;
  /** Where the move leads, unless it is refused. */
  state?: State;
}

export interface TraceStep {
  /** The state taken from the queue, at its least cost. */
  state: State;
  cost: number;
  won: boolean;
  decisions: Decision[];
  /** The queue after these decisions, cheapest first. */
  queue: { state: State; cost: number }[];
}

/** Ends after the step that wins, or when the queue is empty. */
export function* traceSearch(level: Level | LevelDocument, query: Query = {}): Generator<TraceStep, void, void> {
  const task = withAvoidedTiles(readTask(boardOf(level), query));
  requireGoal(task);
  const entryFor = (cell: number, progress: Progress, cost: number) => {
    const state = toState(task, progress, cell);
    return { cell, progress, cost, state, key: JSON.stringify(state) };
  };
  let queue = [entryFor(task.start, task.progress, 0)];
  const costs = new Map([[queue[0].key, 0]]);
  for (let current = queue.shift(); current !== undefined; current = queue.shift()) {
    const { cell, progress, cost, state } = current;
    const won = isWon(task.goal, progress, cell);
    const decisions = DIRECTIONS.slice(0, won ? 0 : task.board.rules.moves).map((direction, index): Decision => {
      const to = { x: state.at.x + DX[index], y: state.at.y + DY[index] };
      const made = move(task, progress, cell, index);
      if (!made.legal) return { direction, to, outcome: "refused", reason: explainRefusal(task, made, direction, to) };
      const next = entryFor(made.landed, made.progress, cost + made.cost);
      const known = costs.get(next.key) ?? Infinity;
      if (known <= next.cost)
        return {
          direction,
          to,
          state: next.state,
          outcome: "known",
          reason: "this cell was reached as cheaply while carrying the same",
        };
      costs.set(next.key, next.cost);
      queue = queue.filter(({ key }) => key !== next.key);
      queue.splice(queue.findLastIndex((waiting) => waiting.cost <= next.cost) + 1, 0, next);
      const reason =
        known < Infinity ? "this way is cheaper than the one known" : "this cell is new for what is carried";
      return { direction, to, state: next.state, outcome: "queued", reason };
    });
    yield {
      state,
      cost,
      won,
      decisions,
      queue: queue.map((waiting) => ({ state: waiting.state, cost: waiting.cost })),
    };
    if (won) return;
  }
}
