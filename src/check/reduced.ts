/** The reduced prover: the search over closures, with all its shortcuts. It keeps what it learns for the next question. */

import { toRoute } from "../game/route.js";
import { HOOKS } from "../game/rule-set.js";
import { withShutCells, withTaboo } from "../game/taboo.js";
import type { Taboo, Task } from "../game/task.js";
import { WholeGame } from "../game/whole-game.js";
import { findRoute, hasRoute } from "../search/full-engine.js";
import { Meter, OutOfMemory, type Work } from "../search/scheduler/meter.js";
import { Strand } from "../search/scheduler/turns.js";
import { type Proof, Refutation } from "../search/winnability/proof.js";
import { findWinningActions } from "../search/winnability/reduced/any-route.js";
import { prepareWinnability } from "../search/winnability/reduced/prepare.js";
import { StateGraph } from "../search/winnability/reduced/state-graph.js";
import { Winnability } from "../search/winnability/reduced/winnability.js";
import { describeDifficulty } from "./difficulty.js";
import { Reach } from "./reach.js";
import { shortenTrap } from "./shorten.js";
import { TrapSearch } from "./traps.js";

export class ReducedProver {
  /** It pays for all that is kept. Only one question is under way at a time. */
  private readonly meter = new Meter(0);
  private wins: Winnability | undefined;
  private traps: TrapSearch | undefined;
  private reach: Reach | undefined;
  private lastDifficulty: string[] = [];
  /** The first cell of each taboo that has been tried on the regions that are there. */
  private readonly tried = new Set<number>();

  constructor(
    private readonly task: Task,
    private readonly waived: ReadonlySet<number>,
  ) {}

  /** What gives the level so many states. */
  get difficulty(): string[] {
    const graph = this.traps?.graph ?? this.wins?.graph;
    return graph === undefined ? this.lastDifficulty : describeDifficulty(graph.closure);
  }

  strandFor<Answer>(ask: (prover: ReducedProver) => Work<Answer>, payer: Meter): Strand<Answer> {
    return new Strand(payer, () => this.forgettingIfFull(ask(this)), this.meter);
  }

  /** That leaves the memory to the other prover. */
  private *forgettingIfFull<Answer>(work: Work<Answer>): Work<Answer> {
    try {
      return yield* work;
    } catch (error) {
      if (!(error instanceof OutOfMemory)) throw error;
      this.lastDifficulty = this.difficulty;
      this.wins = undefined;
      this.traps = undefined;
      this.reach = undefined;
      this.meter.bytes = 0;
      this.meter.lent = 0;
      throw error;
    }
  }

  private prepare(task: Task, apart: ReadonlySet<number>): Work<Winnability> {
    return prepareWinnability(task, apart, this.meter, (from) => hasRoute(from, this.meter));
  }

  private *winnability(): Work<Winnability> {
    this.wins ??= yield* this.prepare(this.task, this.waived);
    return this.wins;
  }

  *prove(proof: Proof): Work<void> {
    const { task, meter } = this;
    const wins = yield* this.winnability();
    const whole = new WholeGame(task);
    const actions = yield* this.findWin(wins);
    const end = actions && whole.play(actions);
    if (actions !== undefined && !(end && whole.game.isWon(end))) throw new Refutation("A win could not be replayed.");
    proof.win = actions ?? "none";
    if (actions === undefined) return;
    this.traps = new TrapSearch(wins, proof, meter);
    yield* this.traps.find();
    if (proof.trap !== undefined && whole.play(proof.trap.actions) === undefined)
      throw new Refutation("A trap could not be replayed.");
    proof.isSettled = true;
  }

  private *findWin(wins: Winnability): Work<readonly number[] | undefined> {
    if (wins.oracle === undefined || wins.locks !== undefined) return yield* findWinningActions(wins, this.meter);
    const found = yield* findRoute(this.task, this.meter);
    const { actions } = wins.graph.regions.model.game;
    return found && toRoute(this.task, found).actions.map((name) => actions.indexOf(name));
  }

  *shorten(proof: Proof): Work<void> {
    yield* shortenTrap(yield* this.winnability(), proof, this.task.query.verdictOnly === true, this.meter);
  }

  *findReach(countsWalls: boolean): Work<Uint8Array> {
    this.reach ??= new Reach((yield* this.winnability()).graph, countsWalls, this.meter);
    return yield* this.reach.explore();
  }

  /** The task differs from the prover's own at most in what the walker starts with. */
  *winsUnder(task: Task, taboo: Taboo): Work<boolean> {
    const { meter } = this;
    const hasHooks = (task.summary.features & HOOKS) !== 0;
    const main = "cells" in taboo ? yield* this.winnability() : undefined;
    const cells = "cells" in taboo ? [...taboo.cells] : [];
    if (cells.length === 1 && main?.graph.regions.model.task.goal.collect.has(cells[0])) return false;
    const { bytes } = meter;
    try {
      if (main !== undefined && !hasHooks && this.mayBan(main, cells)) return yield* this.winsWithBan(main, cells);
      meter.effort += task.board.size;
      const wins = yield* this.prepare(hasHooks ? withTaboo(task, taboo) : withShutCells(task, taboo), new Set());
      return yield* wins.canWinAtFirst();
    } finally {
      meter.bytes = bytes;
    }
  }

  /** The regions that are there serve for a first try, unless a cell is a part of one, as an open door is. */
  private mayBan({ graph }: Winnability, cells: readonly number[]): boolean {
    const isFirstTry = this.tried.size < this.tried.add(cells[0]).size;
    const isPart = (cell: number): boolean => {
      const entry = graph.regions.model.entryAt(cell);
      // Equal doors share a region, but each with a first entry of its own is asked about alone.
      return entry.isStateless || (entry.isPureGate && this.task.board.tileAt(cell).hasFirstEntry);
    };
    return isFirstTry && !cells.some(isPart);
  }

  private *winsWithBan(main: Winnability, cells: readonly number[]): Work<boolean> {
    const { task, meter } = this;
    const { regions, guide } = main.graph;
    const { game } = regions.model;
    const banned = new Uint8Array(regions.count);
    for (const cell of cells) if (regions.regionOf(cell) >= 0) banned[regions.regionOf(cell)] = 1;
    const graph = new StateGraph(regions, guide, { eager: guide.roles.helpful, banned }, meter);
    meter.effort += regions.count * 4;
    try {
      game.avoid = new Map([...(task.avoid ?? []), ...cells.map((cell) => [cell, Infinity] as const)]);
      return yield* new Winnability(graph, meter).canWinAtFirst();
    } finally {
      game.avoid = task.avoid;
    }
  }
}
