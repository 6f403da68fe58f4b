/**
 * One query on a prepared grid. An index, or the word-parallel search, knows the ground alone. Its walk stands if it
 * enters no pad and nothing that is avoided, since those only take ways away; and otherwise A* looks again.
 */

import type { Task } from "../../../game/task.js";
import { directionOf } from "../../../level/directions.js";
import { type FoundCells, type Meter, STEPS_PER_CALL, type Work } from "../../scheduler/meter.js";
import { threshold } from "../../scheduler/threshold.js";
import { lowestBit } from "../../task/moves.js";
import type { Passability } from "../../task/passability.js";
import type { Searching } from "../kernel.js";
import { joinCells } from "../legs/chain.js";
import { searchLegs } from "../legs/kernel.js";
import { CellSearch } from "./cell-search.js";
import { EXHAUSTED, type Index, type Leg, REACHED, SEARCHING } from "./leg.js";
import { type Pads, routeThroughPads, type Walker } from "./portals.js";
import type { PreparedGrid } from "./prepared-grid.js";

type Report = (bound: number) => void;

/** The word-parallel search packs about this many cells in the time that A* expands one. */
const CELLS_AN_EXPANSION = 100;
const LEAST_PATIENCE = threshold("expansions before the wavefront takes over", 256, [0, 4]);
/** A query mends an index for up to a pause for each of so many cells, which is about what A* would take. */
const CELLS_A_MENDING_PAUSE = 32_768;
const MOST_KEPT_WALKS = threshold("walks to pads that are kept", 4096, [0, 1]);
const SILENT: Report = () => {};

export class PlainQuery implements Walker {
  /** Set once another query has taken the grid's working space during a pause. */
  private own: CellSearch | undefined;

  constructor(
    private readonly task: Task,
    private readonly passability: Passability,
    private readonly prepared: PreparedGrid,
    private readonly pads: Pads | undefined,
    private readonly suitsWaves: boolean,
    private readonly meter: Meter,
  ) {}

  private admits(cell: number): boolean {
    return this.prepared.grid.isPassable(cell) && this.task.avoid?.get(cell) !== Infinity;
  }

  /** A stable route must not depend on the indexes. */
  mayJoin(from: number, to: number): boolean {
    const { components } = this.prepared;
    return components === undefined || this.task.query.stableRoute === true || components[from] === components[to];
  }

  /** A best route, through any teleporters. */
  leg(from: number, ends: readonly number[], report: Report): Searching<FoundCells> {
    const { pads, prepared, meter } = this;
    if (pads === undefined) return this.search(from, ends, report);
    const { board } = this.task;
    const open = pads.cells.filter((pad) => this.admits(pad) && this.admits(board.tileAt(pad).jump));
    return routeThroughPads(prepared.grid, open, from, ends, this, meter, report);
  }

  /** The walks from landings to pads serve every query, so they are kept. */
  *walk(from: number, ends: readonly number[]): Searching<FoundCells> {
    const { task, prepared } = this;
    const [end] = ends;
    if (!this.pads?.set.has(end)) return yield* this.search(from, ends, SILENT);
    const mayKeep =
      from !== task.start &&
      task.avoid === undefined &&
      !task.query.stableRoute &&
      task.query.limits?.states === undefined;
    const key = from * task.board.size + end;
    if (mayKeep && prepared.walks.has(key)) return prepared.walks.get(key);
    const found = yield* from === end ? this.walkRound(end) : this.search(from, ends, SILENT);
    if (mayKeep && prepared.walks.size < MOST_KEPT_WALKS.value) prepared.walks.set(key, found);
    return found;
  }

  /** A walker who has landed on a pad has to step off it and on again. */
  private *walkRound(pad: number): Searching<FoundCells> {
    const { grid } = this.prepared;
    let best: FoundCells | undefined;
    for (let ways = grid.waysFrom(pad); ways !== 0; ways &= ways - 1) {
      const next = pad + grid.offsets[lowestBit(ways)];
      const back = this.admits(next) && !this.pads?.set.has(next) ? yield* this.search(next, [pad], SILENT) : undefined;
      const cost = grid.priceOf(next, lowestBit(ways), this.task.avoid) + (back?.cost ?? Infinity);
      if (back !== undefined && cost < (best?.cost ?? Infinity))
        best = { cost, cells: joinCells([[pad], back.cells], 0) };
    }
    return best;
  }

  private isFree({ cells }: FoundCells): boolean {
    const { avoid } = this.task;
    const pads = this.pads?.set;
    if (avoid === undefined && pads === undefined) return true;
    for (let index = 1; index < cells.length; index++)
      if (avoid?.has(cells[index]) || (index < cells.length - 1 && pads?.has(cells[index]))) return false;
    return true;
  }

  private keepsToTheWays({ cells }: FoundCells): boolean {
    const { grid } = this.prepared;
    const { width } = grid.board;
    for (let index = 1; index < cells.length && grid.into !== grid.out; index++) {
      const step = cells[index] - cells[index - 1];
      const direction = Math.abs(step) === width ? directionOf(0, Math.sign(step)) : directionOf(step, 0);
      if (!(grid.waysFrom(cells[index - 1]) & (1 << direction))) return false;
    }
    return true;
  }

  private *readyIndex(): Work<Index | undefined> {
    const { prepared, task } = this;
    for (
      let left = task.board.size;
      left > 0 && prepared.dissection?.status === "behind";
      left -= CELLS_A_MENDING_PAUSE
    )
      if (prepared.dissection.work()) yield;
    return prepared.subgoals ?? prepared.dissection;
  }

  private *search(from: number, ends: readonly number[], report: Report): Searching<FoundCells> {
    const { prepared, meter, task } = this;
    const { components } = prepared;
    const isStable = task.query.stableRoute === true;
    // Which of several goals is best must not depend on the indexes either.
    const isJoined = (cell: number): boolean => components === undefined || components[cell] === components[from];
    const open = ends.filter((cell) => cell === from || this.admits(cell));
    const goals = isStable && open.some(isJoined) ? open : open.filter(isJoined);
    if (goals.length === 0) return undefined;
    const index = isStable || goals.length > 1 || this.own !== undefined ? undefined : yield* this.readyIndex();
    // Subgoals take only ends that are joined, and may have been built, with new components, during a pause above.
    if (index !== undefined && !this.mayJoin(from, goals[0])) return undefined;
    if (this.own === undefined) prepared.user = meter;
    if (index?.begin(from, goals[0])) {
      meter.kernel = index.kernel;
      meter.states += index.expansions;
      const status = yield* this.run(index, Infinity, report);
      const found = status === REACHED ? index.route() : undefined;
      if (status === EXHAUSTED || (found !== undefined && this.isFree(found))) return found;
    }
    const mayWave = this.suitsWaves && (index ?? prepared.landmarks) === undefined;
    const patience = mayWave ? Math.ceil(LEAST_PATIENCE.value + task.board.size / CELLS_AN_EXPANSION) : Infinity;
    const found = yield* this.searchCells(from, goals, patience, report);
    if (found !== "impatient") return found;
    const before = meter.states;
    const waved = yield* searchLegs({ ...task, start: from }, this.passability, [goals], meter, report);
    // A query that found no route has shown that the components are worth having.
    prepared.expansions += waved === undefined ? task.board.size : patience + (meter.states - before) * 2;
    if (waved === undefined || (this.isFree(waved) && this.keepsToTheWays(waved))) return waved;
    return (yield* this.searchCells(from, goals, Infinity, report)) as FoundCells | undefined;
  }

  private *searchCells(
    from: number,
    goals: readonly number[],
    patience: number,
    report: Report,
  ): Work<FoundCells | undefined | "impatient"> {
    const { prepared, meter, task } = this;
    const { grid } = prepared;
    const landmarks = task.query.stableRoute ? undefined : prepared.landmarks;
    meter.kernel = landmarks === undefined ? "a-star" : "landmarks";
    for (;;) {
      if (prepared.user !== meter) this.own ??= new CellSearch(grid, meter);
      else prepared.search ??= new CellSearch(grid, meter);
      const search = this.own ?? (prepared.search as CellSearch);
      search.begin(from, goals, task.avoid, this.pads?.cells, landmarks, meter);
      const status = yield* this.run(search, patience, report);
      prepared.expansions += search.expansions;
      if (status !== SEARCHING) return status === REACHED ? search.route() : undefined;
      if (patience < Infinity) return "impatient";
    }
  }

  /** `SEARCHING` if the working space was taken, or its patience is at an end. */
  private *run(search: Leg, patience: number, report: Report): Work<number> {
    const { meter, prepared } = this;
    for (let left = patience; ; ) {
      const before = search.expansions;
      const status = search.advance(meter.allowance(Math.min(STEPS_PER_CALL, left)));
      const done = search.expansions - before;
      meter.states += done;
      meter.effort += done * 12;
      left -= done;
      if (status !== SEARCHING) return status;
      report(search.lowerBound);
      if (left <= 0) return SEARCHING;
      if (!meter.isDue() && meter.allowance(1) > 0) continue;
      yield;
      if (search !== this.own && prepared.user !== meter) return SEARCHING;
    }
  }
}
