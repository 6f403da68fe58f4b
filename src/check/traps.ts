/**
 * Finds a trap, or proves that there is none.
 *
 * Idea. Closures stand for every walker who has made the same choices, whatever it has skipped. A walker can always
 * retrace its undoable steps to the entrance by which it came, so it is enough to ask whether the poorest one at each
 * entrance can win. If one cannot, a real game is played there with as little as possible. If that game can still be
 * won, the pickups that made the difference stop being eager, and the search begins again with them as choices.
 *
 * Why it is exact. A trap is reported only from a real game, whose last move is found by asking before and after it.
 * "No trap" is said only after a search in which every poorest walker could win, and with nothing eager those are the
 * real ones.
 */

import { INERT } from "../game/entry.js";
import { Footsteps } from "../game/footsteps.js";
import { rulesOf } from "../game/rule-set.js";
import type { Counter, PackedState } from "../game/state.js";
import { IntList } from "../search/graph/int-list.js";
import type { Meter, Work } from "../search/scheduler/meter.js";
import { threshold } from "../search/scheduler/threshold.js";
import { type Proof, Refutation } from "../search/winnability/proof.js";
import { UNDOABLE } from "../search/winnability/reduced/areas.js";
import { findLosingOrder, planSweep } from "../search/winnability/reduced/losing-order.js";
import { StateGraph, WON } from "../search/winnability/reduced/state-graph.js";
import type { Winnability } from "../search/winnability/reduced/winnability.js";
import { type Aim, Witness } from "../search/winnability/reduced/witness.js";
import { findFatalMove } from "./fatal-move.js";
import { Poorest } from "./poorest.js";
import { Spendthrift } from "./spendthrift.js";
import { Wanderer } from "./wanderer.js";

/** So many doubts are played out in one search. The rest are left to the next. */
const MOST_TRIALS = threshold("doubts played out", 8, [0, 1]);
/** With more entrances than this in one component, it pays to find which of them lead to each other. */
const FEW_ENTRANCES = threshold("few entrances", 3, [0, 1]);
/** The effort before the first wasteful game, and the least that may go into judging one. */
const WANDERING_GAP = threshold("wandering gap", 300_000, [200, 5000]);

export class TrapSearch {
  private readonly poorest: Poorest;
  private readonly scratch: PackedState;
  private readonly rich: PackedState;
  /** By strong component of the regions: 1 if an edge from it cannot be taken back, or a win in it may not last. */
  private readonly isRisky: Uint8Array;
  graph: StateGraph;
  private spendthrift: Spendthrift | undefined;
  private readonly witnesses = new Map<StateGraph, Witness>();
  /** By state: the state before it plus 2, or 1 for the first, and the choice between them. */
  private parents: IntList;
  private choices: IntList;
  /** The roles that have to stop being eager. */
  private doubted = 0;
  private trials = 0;
  private readonly wanderer: Wanderer;
  private wanderAt: number;

  constructor(
    private readonly wins: Winnability,
    private readonly proof: Proof,
    private readonly meter: Meter,
  ) {
    const { regions, closure } = wins.graph;
    const { model, levers, firsts, kinds, components } = regions;
    this.wanderAt = meter.effort + WANDERING_GAP.value;
    this.wanderer = new Wanderer(wins, meter);
    this.poorest = new Poorest(closure, meter);
    this.scratch = model.first();
    this.rich = model.first();
    this.parents = new IntList(meter);
    this.choices = new IntList(meter);
    this.isRisky = new Uint8Array(regions.count + 1);
    for (let region = 0; region < regions.count; region++) {
      for (let edge = firsts[region]; edge < firsts[region + 1]; edge++) {
        if (!(kinds[edge] & UNDOABLE)) this.isRisky[components[region]] = 1;
      }
    }
    const { counters, setup } = model.parts;
    // A rule's condition for winning may read an item, which any pickup or lock can change outside the rule's footprint.
    if (setup.hooks.some(({ isMet }) => isMet) && !rulesOf(setup.board).isBuiltIn) this.isRisky.fill(1);
    // What is both spent and asked for cannot be owed, since the doors would open too soon.
    const hooked = [...setup.items.values()].filter(({ uses }) => uses.some(({ reads }) => reads));
    let { eager } = closure.options;
    for (const counter of [...counters.needed.keys(), ...hooked.map((item) => item.counter)])
      if (counter.falls && !levers.has(counter)) eager &= ~counter.role;
    this.graph = this.graphFor(eager);
  }

  private graphFor(eager: number): StateGraph {
    const { graph } = this.wins;
    const { regions, guide, closure } = graph;
    // Closures end at a lever that is a choice, so they may miss the walker's entrance, or count a win that has a price.
    for (const [region, { toggles }] of regions.entries.entries())
      if (toggles !== undefined && !(toggles.role & eager)) this.isRisky[regions.components[region]] = 1;
    const isSame = eager === closure.options.eager;
    const chosen = isSame ? graph : new StateGraph(regions, guide, { eager }, this.meter);
    this.spendthrift = new Spendthrift(this.wins, chosen.closure, this.poorest, this.meter);
    return chosen;
  }

  /** Whether a trap has been found that is not waived. */
  private get isOver(): boolean {
    return this.proof.isSettled;
  }

  /** Adds traps to the proof, until it has one that is not waived, or all that there are. */
  *find(): Work<void> {
    const { locks } = this.wins;
    const sweep = locks && this.proof.waived.size === 0 ? planSweep(locks) : undefined;
    if (locks !== undefined && sweep !== undefined) {
      const order = yield* findLosingOrder(locks, sweep, this.meter);
      if (order === undefined) return;
      yield* this.playAll(
        order.map((lock) => ({ lock: locks.nodes[lock].region })),
        false,
      );
    }
    while (!this.isOver) {
      yield* this.explore();
      if (this.isOver || this.doubted === 0) return;
      this.graph = this.graphFor(this.graph.closure.options.eager & ~this.doubted);
    }
  }

  /** Going deep along the least promising choices meets a trap soonest. */
  private *explore(): Work<void> {
    const { graph, meter, wins } = this;
    // Pairs of a state and the number of its choices that are left to try.
    const open = new IntList(meter);
    this.parents = new IntList(meter);
    this.choices = new IntList(meter);
    this.doubted = 0;
    this.trials = 0;
    const first = yield* graph.first();
    if (first === WON) return;
    this.parents.set(first, 1);
    yield* this.open(first, open);
    while (open.length > 0 && !this.isOver) {
      const from = open.values[open.length - 2];
      const index = --open.values[open.length - 1];
      if (index < 0) {
        open.length -= 2;
        continue;
      }
      if (meter.effort > this.wanderAt) yield* this.wander(wins.planner === undefined ? 1 : meter.effort);
      const next = graph.peek(from, index) ?? (yield* graph.follow(from, index));
      meter.effort += 8;
      if (meter.isDue() || meter.allowance(1) === 0) yield;
      if (this.isOver || next === WON || this.parents.get(next) !== 0) continue;
      const judged = graph === wins.graph ? next : yield* wins.idOf(graph.load(next, this.scratch));
      const isAlive = wins.fateOf(judged) ?? (yield* this.judge(judged));
      if (isAlive === false) yield* this.playFatalChoice(from, graph.choiceAt(from, index));
      if (isAlive !== true) continue;
      this.parents.set(next, from + 2);
      this.choices.set(next, graph.choiceAt(from, index));
      yield* this.open(next, open);
    }
  }

  private *open(id: number, open: IntList): Work<void> {
    const { graph, wins } = this;
    if (yield* this.isSettled(id)) return;
    if (wins.oracle === undefined || wins.locks !== undefined) yield* graph.rank(id);
    open.push(id);
    open.push(graph.countChoices(id));
  }

  /** Plays random games for about so long. */
  private *wander(effort: number): Work<void> {
    const { meter } = this;
    const began = meter.effort;
    while (!this.isOver && meter.effort - began < effort) {
      const lost = yield* this.wanderer.play(this.graph, Math.max(WANDERING_GAP.value, effort / 2));
      meter.effort += 100;
      if (lost === undefined) continue;
      const aims = lost.choices.map((choice) => ({ choice }));
      for (const isGreedy of [false, true]) {
        if (!this.isOver) yield* this.playAll(aims, isGreedy, lost.graph, meter.effort + WANDERING_GAP.value + effort);
      }
    }
    // A short spell must not bring the next long one forward, or each would double the work.
    this.wanderAt = Math.max(this.wanderAt, meter.effort + (meter.effort - began) * 2);
  }

  /** Asks whether a state can be won. While that takes long, random games look for a trap elsewhere. */
  private *judge(id: number): Work<boolean | undefined> {
    const { meter, wins } = this;
    if (wins.planner === undefined) return yield* wins.canWin(id);
    for (let patience = WANDERING_GAP.value; !this.isOver; patience *= 2) {
      const isAlive = yield* wins.canWin(id, meter.effort + patience);
      if (isAlive !== undefined) return isAlive;
      yield* this.wander(patience * 4);
    }
    return undefined;
  }

  /** Whether nothing after a state can be lost. On the way it asks about the poorest walkers in it. */
  private *isSettled(id: number): Work<boolean> {
    const { graph, spendthrift, meter } = this;
    const isPlainlySafe = this.needsProof(id) ? yield* this.prove(id) : this.isSafe(id);
    if (isPlainlySafe || !spendthrift?.applies || this.wins.locks !== undefined) return isPlainlySafe;
    if (!graph.isWinning(id) && this.parents.get(id) !== 1) return false;
    if (this.needsProof(id) && !this.poorest.knowsDemands) yield* this.poorest.findDemands();
    return yield* spendthrift.isSafe(graph.load(id, this.rich), meter.effort + WANDERING_GAP.value);
  }

  private isRiskyAt(cell: number): boolean {
    const { regions } = this.graph;
    return this.isRisky[regions.components[regions.regionOf(cell)]] === 1;
  }

  /** Where every step so far can be taken back, whatever was skipped can still be fetched. */
  private needsProof(id: number): boolean {
    const { closure, regions } = this.graph;
    return (
      id !== WON &&
      closure.options.eager !== 0 &&
      this.wins.locks === undefined &&
      this.isRiskyAt(regions.model.task.start)
    );
  }

  /** A free win stays free where every step can be taken back. */
  private isSafe(id: number): boolean {
    const { graph } = this;
    if (this.wins.locks !== undefined) return graph.isWinning(id);
    return this.winsFreely(graph, id) && !this.isRiskyAt(graph.load(id, this.scratch).cell);
  }

  /** Asks whether the poorest walker at each entrance can win. True if nothing after this state can be lost. */
  private *prove(id: number): Work<boolean> {
    const { graph, wins, poorest, rich, scratch } = this;
    const { closure, regions } = graph;
    yield* closure.find(graph.load(id, rich));
    const { values, length } = closure.nodes;
    let entrances = Array.from(values.subarray(0, length)).filter(
      (node) => regions.isEntrance[node % regions.count] === 1,
    );
    let isSafe = this.isSafe(id) && !this.hasStopToChoose(rich);
    while (entrances.length > 0 && !this.isOver) {
      const node = entrances.pop() as number;
      const judged = yield* this.poorestAt(node, closure.options.eager);
      const isAlive = wins.fateOf(judged) ?? (yield* this.judge(judged));
      if (isAlive === false && !poorest.knowsDemands) {
        yield* poorest.findDemands();
        entrances.push(node);
        continue;
      }
      isSafe &&= this.winsFreely(wins.graph, judged);
      if (isAlive === false) yield* this.playDoubt(id, node);
      if (this.meter.isDue()) yield;
      if (entrances.length < FEW_ENTRANCES.value) continue;
      closure.moveTo(scratch.copyFrom(rich), node);
      poorest.strip(scratch, closure.options.eager);
      yield* closure.find(scratch, false);
      const isAlike = (other: number): boolean => poorest.areAlike(node % regions.count, other % regions.count);
      entrances = entrances.filter((other) => !(closure.holds(other) && isAlike(other)));
    }
    return isSafe;
  }

  /** A stop that was passed too early may have come due since, and then parts the closure from the walker's entrance. */
  private hasStopToChoose(state: PackedState): boolean {
    const { closure, regions } = this.graph;
    const { stage } = regions.model.parts;
    return !(stage.role & closure.options.eager) && stage.read(state) < stage.most;
  }

  /** From a cell that it could not enter freely, a walker's closure tries every move, so its win may have a price. */
  private winsFreely(graph: StateGraph, id: number): boolean {
    if (id === WON) return true;
    if (!graph.isWinning(id)) return false;
    const state = graph.load(id, this.scratch);
    const entry = graph.regions.model.entryAt(state.cell);
    return entry.outcome(state, state.cell) === INERT || graph.regions.levers.has(entry.toggles as Counter);
  }

  private *poorestAt(node: number, eager: number): Work<number> {
    const { poorest, scratch } = this;
    this.graph.closure.moveTo(scratch.copyFrom(this.rich), node);
    yield* poorest.repay(scratch, poorest.strip(scratch, eager));
    return yield* this.wins.graph.idOf(scratch);
  }

  /** The poorest walker at a node is lost. Either a real one is too, or some pickups have to become choices. */
  private *playDoubt(id: number, node: number): Work<void> {
    const { eager } = this.graph.closure.options;
    if (this.trials++ < MOST_TRIALS.value) yield* this.play(id, { node }, false);
    if (this.isOver) return;
    let skipped = 0;
    for (let rest = eager & ~this.doubted; rest !== 0; rest &= rest - 1) {
      const role = rest & -rest;
      if (yield* this.wins.canWin(yield* this.poorestAt(node, skipped | role))) skipped |= role;
      else this.doubted |= role;
    }
    if (this.doubted === 0) this.doubted = eager;
  }

  private *playFatalChoice(from: number, choice: number): Work<void> {
    const { closure, guide } = this.graph;
    const state = this.graph.load(from, this.scratch);
    const footsteps = new Footsteps();
    closure.make(state, choice, footsteps);
    const isKnown = (): boolean => this.isOver || this.proof.traps.has(footsteps.cells[0] ?? cell);
    const { cell } = state;
    for (const isGreedy of [false, true]) if (!isKnown()) yield* this.play(from, { choice }, isGreedy);
    if (isKnown()) return;
    const { eager } = closure.options;
    if (eager === 0) throw new Refutation("A fatal choice could not be played out.");
    this.doubted |= eager & guide.roles.goal || eager;
  }

  /** Plays the choices that lead to a state, and one more walk. If the game is then lost, it notes the trap. */
  private *play(id: number, last: Aim, isGreedy: boolean): Work<void> {
    const aims = [last];
    for (let at = id; this.parents.get(at) > 1; at = this.parents.get(at) - 2)
      aims.push({ choice: this.choices.get(at) });
    yield* this.playAll(aims.reverse(), isGreedy);
  }

  private *playAll(aims: readonly Aim[], isGreedy: boolean, graph = this.graph, giveUpAt = Infinity): Work<void> {
    const { witnesses, wins } = this;
    const witness = witnesses.get(graph) ?? new Witness(graph.closure, this.meter);
    witnesses.set(graph, witness);
    witness.restart();
    for (const aim of aims) if (!(yield* witness.walk(aim, isGreedy))) break;
    if ((yield* wins.canWin(yield* wins.idOf(witness.state), giveUpAt)) !== false) return;
    const trap = yield* findFatalMove(wins, witness.actions, giveUpAt);
    if (trap !== undefined) this.proof.addTrap(trap);
  }
}
