/**
 * A game reduced to what can matter, with an entry for each cell that does something. For the search over items those
 * cells are *nodes*, the points of interest between which it jumps, unless there are very many of one kind: those form
 * a *patch*, which is crossed cell by cell. A patch of locks notes its opened cells, its *holes*, in a list.
 */

import { Entry } from "../../game/entry.js";
import { Game } from "../../game/game.js";
import { isEmptyGoal } from "../../game/goal.js";
import type { Hooks } from "../../game/rule.js";
import type { Setup } from "../../game/setup.js";
import type { CellSet, Counter, PackedState } from "../../game/state.js";
import type { Task } from "../../game/task.js";
import { neighbourOf } from "../../level/directions.js";
import type { Counters } from "./counters.js";
import type { MoveGrid } from "./moves.js";

/** The ids of the entries of a cell that no route enters, and of one that does nothing. */
export const DROPPED = 0;
export const PLAIN = 1;

/** What hooks do at a cell: as in `Hooks.footprint`. */
export const NO_HOOKS = 0;
export const FIXED_HOOKS = 1;
export const STATEFUL_HOOKS = 2;

interface ModelParts {
  readonly setup: Setup;
  readonly grid: MoveGrid;
  /** By cell: an index into `entries`. */
  readonly entryIds: Int32Array;
  readonly entries: Entry[];
  readonly counters: Counters;
  /** How many of the stops ahead are passed, and of the goal's pickups taken. */
  readonly stage: Counter;
  readonly collected: Counter;
  /** The cells that have a flag of their own. */
  readonly flaggedCells: readonly number[];
  /** The walls that are broken, where that is not noted as a first entry. */
  readonly broken: CellSet | undefined;
  readonly holes: CellSet | undefined;
  /** The cell of each node. Empty if there are too many to be worth a graph. */
  readonly nodeCells: number[];
  /** One entry of each patch. */
  readonly patches: readonly Entry[];
  /** The cells of each pickup to collect by its flag, of each stop ahead, and of the exits. */
  readonly pickups: ReadonlyMap<Counter, readonly number[]>;
  readonly stops: readonly (readonly number[])[];
  readonly exits: readonly number[];
}

export class Model {
  readonly task: Task;
  readonly game: Game;
  readonly grid: MoveGrid;
  readonly entryIds: Int32Array;
  readonly entries: Entry[];
  readonly nodeCells: number[];
  readonly hasExits: boolean;
  readonly hasHooks: boolean;
  /** Whether every rule has promised that the walker only takes steps, so that `grid` bounds where it can go. */
  readonly takesOnlySteps: boolean;
  private readonly hooks: readonly Hooks[];
  /** By cell: what hooks do there plus 1, once it has been asked. */
  private readonly hookKinds: Uint8Array | undefined;

  constructor(readonly parts: ModelParts) {
    const { setup, entries, entryIds, stage, collected } = parts;
    const goal = [stage, collected].flatMap((counter) => (counter.most > 0 ? { counter, count: counter.most } : []));
    this.task = setup.task;
    this.grid = parts.grid;
    this.entryIds = entryIds;
    this.entries = entries;
    this.nodeCells = parts.nodeCells;
    this.hooks = setup.hooks;
    this.hasExits = this.task.goal.exits.size > 0;
    this.hasHooks = setup.hooks.length > 0;
    this.hookKinds = this.hasHooks ? new Uint8Array(entryIds.length) : undefined;
    this.takesOnlySteps = setup.hooks.every(({ footprint }) => footprint !== undefined);
    this.game = new Game({
      setup,
      entryIds,
      entries,
      goal: isEmptyGoal(this.task.goal) ? undefined : goal,
      hasStatedCosts: false,
    });
  }

  entryAt(cell: number): Entry {
    return this.entries[this.entryIds[cell]];
  }

  first(): PackedState {
    return this.parts.setup.first();
  }

  /** The most that any hook does at a cell. A cell that the query avoids counts as one with hooks. */
  hooksAt(cell: number): number {
    const known =
      this.hookKinds === undefined ? NO_HOOKS : (this.hookKinds[cell] || this.askHooks(this.hookKinds, cell)) - 1;
    return known === NO_HOOKS && this.game.avoid?.has(cell) ? FIXED_HOOKS : known;
  }

  /** The hooks that may act on a cell. */
  hooksOn(cell: number): Hooks[] {
    return this.hooks.filter(({ footprint }) => footprint?.(cell) !== "nothing");
  }

  /** What stands beside a cell decides whether its diagonals are open. */
  private askHooks(kinds: Uint8Array, cell: number): number {
    const { board } = this.task;
    let most = this.footprintAt(cell);
    for (let direction = 0; direction < 4 && board.settings.moves === 8; direction++) {
      const other = neighbourOf(board, cell, direction);
      if (other >= 0 && this.footprintAt(other) === STATEFUL_HOOKS) most = STATEFUL_HOOKS;
    }
    kinds[cell] = most + 1;
    return most + 1;
  }

  private footprintAt(cell: number): number {
    let most = NO_HOOKS;
    for (const { footprint } of this.hooks) {
      const kind = footprint === undefined ? "stateful" : footprint(cell);
      if (kind !== "nothing") most = Math.max(most, kind === "fixed" ? FIXED_HOOKS : STATEFUL_HOOKS);
    }
    return most;
  }

  /** Makes a node of a plain cell. */
  addNode(cell: number): void {
    const entry = new Entry();
    entry.node = this.nodeCells.push(cell) - 1;
    this.entryIds[cell] = this.entries.push(entry) - 1;
  }
}
