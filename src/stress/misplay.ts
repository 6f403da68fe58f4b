/** A learner's search over the moves of any level, with one fault. It is for small puzzles, and the truth never comes from it. */
import { createLevel, initialState, type Level, type LevelDocument, legalMoves, replay, type State } from "../index.js";
import { WAYS } from "../judge/ways.js";
import type { Fault } from "./mistakes.js";

interface Position {
  readonly state: State;
  readonly isWon: boolean;
  /** The key of its cell. */
  readonly place: string;
  moves?: readonly { action: string; cost: number; next: Position }[];
}

/** The positions of a level as far as they have been asked for. Many faults are tried on each level. */
class Positions {
  readonly first: Position;
  private readonly known = new Map<string, Position>();

  constructor(private readonly level: Level) {
    const state = initialState(level);
    const opening = replay(level, [state.at]);
    this.first = this.positionOf(state, opening.legal && opening.won);
  }

  private positionOf(state: State, isWon: boolean): Position {
    const key = JSON.stringify(state);
    const position = this.known.get(key) ?? { state, isWon, place: `${state.at.x},${state.at.y}` };
    this.known.set(key, position);
    return position;
  }

  movesFrom(position: Position): NonNullable<Position["moves"]> {
    position.moves ??= legalMoves(this.level, position.state).map(({ action, cost, state, won }) => ({
      action,
      cost,
      next: this.positionOf(state, won),
    }));
    return position.moves;
  }
}

const explored = new WeakMap<Level, Positions>();

/** The cost that it finds. */
export function misplay(source: Level | LevelDocument, fault: Fault): number | undefined {
  const level = createLevel(source);
  const positions = explored.get(level) ?? new Positions(level);
  explored.set(level, positions);
  const order: readonly string[] = fault.order?.map((way) => WAYS[way]) ?? [];
  const rankOf = (action: string): number => (order.includes(action) ? order.indexOf(action) : order.length);
  const keyOf = (position: Position): Position | string => (fault.visited === undefined ? position : position.place);
  const known = new Map([[keyOf(positions.first), 0]]);
  const queue = [{ position: positions.first, cost: 0 }];
  let best = Infinity;
  while (queue.length > 0) {
    if (fault.isCheapestFirst) queue.sort((one, other) => one.cost - other.cost);
    const [{ position, cost }] = queue.splice(0, 1);
    if (cost >= best || (fault.isCheapestFirst && cost > (known.get(position.place) ?? Infinity))) continue;
    if (position.isWon) {
      best = cost;
      continue;
    }
    const moves = positions.movesFrom(position).toSorted((one, other) => rankOf(one.action) - rankOf(other.action));
    for (const { action, cost: price, next } of moves) {
      if (fault.without?.test(action) || price > (fault.dearestMove ?? Infinity)) continue;
      const key = keyOf(next);
      if (fault.visited === "once" ? known.has(key) : cost + price >= (known.get(key) ?? Infinity)) continue;
      known.set(key, cost + price);
      queue.push({ position: next, cost: cost + price });
    }
  }
  return best === Infinity ? undefined : best;
}
