/**
 * The least cost to the goal from every cell, where the walker changes nothing but a move is more than a step: under
 * gravity, a state is a cell and what is left of a jump.
 *
 *     ..>     With a jump and a reach of 1, the walker's cell costs 4. It steps up and right, lands on the
 *     ..#     middle wall, and does the same again.
 *     @##
 *     ###
 *
 * Precondition: `suitsStateField`. Exact because every move of every state is made by `step`, and Dijkstra's algorithm
 * then runs backward from the states that win.
 */

import { ILLEGAL } from "../game/game.js";
import { Setup } from "../game/setup.js";
import type { RealState } from "../game/state.js";
import { WholeGame } from "../game/whole-game.js";
import type { Air } from "../level/types.js";
import { AirCodes, physicsOf } from "../rules/gravity.js";
import { allocate, groupBy, IntList, ShortestPaths, StateList } from "./graph/index.js";
import { RULES_OF_PLAIN_GROUND } from "./routes/kernel.js";
import type { Meter, Work } from "./scheduler/index.js";
import { type CompiledTask, mayGain } from "./task/index.js";

const RULES_THAT_CHANGE_NOTHING = [
  ...RULES_OF_PLAIN_GROUND,
  ...["gravity", "narrow wrap", "deadly", "slide", "unless", "needsAny", "checks", "moveCost", "zeroCost"],
];

/** In a list that grows. */
const PRICE_BYTES = 24;

/** Whether the walker plays as a passive one would. */
export function suitsStateField({ source, rules }: CompiledTask): boolean {
  const readItems = [...new Setup(source, "play").items.keys()];
  const isSteady = source.isPassive || !readItems.some((item) => mayGain(source.board, item));
  return isSteady && rules.every((rule) => RULES_THAT_CHANGE_NOTHING.includes(rule));
}

export class StateField {
  /** By cell, for a walker who begins there. */
  readonly costs = allocate(Float64Array, this.task.board.size, this.meter).fill(Infinity);
  private readonly resumed = this.task.source.resumed && { ...this.task.source.resumed, air: undefined, stuck: false };
  private readonly whole = new WholeGame({ ...this.task.source, isPassive: true, resumed: this.resumed });
  private readonly first = this.whole.first();
  private readonly states = new StateList(this.whole.game, this.first.clone(), this.meter);
  private readonly physics = physicsOf(this.task.board);
  /** By cell: 1 more than the state of a walker who begins there, and 0 in a wall. */
  private readonly beginnings = allocate(Int32Array, this.task.board.size, this.meter);
  /** By move. */
  private readonly tails = new IntList(this.meter);
  private readonly heads = new IntList(this.meter);
  private readonly actions = new IntList(this.meter);
  private readonly prices: number[] = [];
  /** Each state is linked to its best move. */
  private paths!: ShortestPaths;

  constructor(
    private readonly task: CompiledTask,
    private readonly meter: Meter,
  ) {}

  *measure(): Work<this> {
    const { states, tails, heads, prices, beginnings, meter } = this;
    const wins = yield* this.listMoves();
    const paths = new ShortestPaths(states.size, false, meter);
    const { firsts, members } = yield* groupBy(heads.pushed, states.size, meter);
    for (const win of wins) paths.offer(win, 0, -1);
    yield* paths.run((id) => {
      for (let at = firsts[id]; at < firsts[id + 1]; at++)
        paths.offer(tails.get(members[at]), paths.costs[id] + prices[members[at]], members[at]);
      return false;
    });
    for (const [cell, id] of beginnings.entries()) if (id > 0) this.costs[cell] = paths.costs[id - 1];
    this.paths = paths;
    return this;
  }

  /** Returns the states that win. */
  private *listMoves(): Work<number[]> {
    const { states, first, beginnings, meter } = this;
    const { game } = this.whole;
    const wins: number[] = [];
    for (let cell = 0; cell < beginnings.length; cell++) {
      first.cell = cell;
      const entry = game.entryAt(cell);
      if (!entry.isSolid && !entry.stands(first, cell)) beginnings[cell] = states.idOf(game.settleFirst(first)) + 1;
      if (meter.spend(10)) yield;
    }
    for (let id = 0; id < states.size; id++) {
      if (game.isWon(states.load(id))) wins.push(id);
      else for (let action = 0; action < game.board.settings.moves; action++) this.noteMove(id, action);
      meter.states++;
      if (meter.spend(50)) yield;
    }
    return wins;
  }

  private noteMove(id: number, action: number): void {
    const next = this.states.follow(action);
    if (next === ILLEGAL) return;
    this.tails.push(id);
    this.heads.push(next);
    this.actions.push(action);
    this.meter.reserve(PRICE_BYTES);
    this.prices.push(this.whole.game.cost);
  }

  /** -1 in a wall, and where no jump leaves a walker with that `air`. */
  stateAt(cell: number, air: Air | undefined): number {
    const { states, physics } = this;
    const { game } = this.whole;
    const id = this.beginnings[cell] - 1;
    if (air === undefined || physics === undefined || id < 0 || game.isAtRest(states.load(id))) return id;
    const state: RealState = states.load(id).clone();
    game.air?.write(state, new AirCodes(physics).read(air, "point.air"));
    return states.idOf(state, false);
  }

  costOf(id: number): number {
    return id < 0 ? Infinity : this.paths.costs[id];
  }

  /** The first move of a best route, and where it leaves the walker. */
  bestMoveOf(id: number): { direction: number; cell: number; air: Air | undefined } | undefined {
    const move = this.costOf(id) === Infinity ? -1 : this.paths.links[id];
    if (move < 0) return undefined;
    const state = this.states.load(this.heads.get(move));
    return { direction: this.actions.get(move), cell: state.cell, air: this.whole.save(state).air };
  }
}
