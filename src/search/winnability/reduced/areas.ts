/**
 * The first step toward regions: floor, and runs of equal doors, are flooded into *areas*, and the moves out of each
 * area are listed. Only what the start may lead to is looked at.
 */
import type { Entry } from "../../../game/entry.js";
import { Footsteps } from "../../../game/footsteps.js";
import { ILLEGAL } from "../../../game/game.js";
import type { Counter, PackedState } from "../../../game/state.js";
import { allocate } from "../../graph/arrays.js";
import { IntList } from "../../graph/int-list.js";
import { type Meter, STEPS_PER_CALL, stretch, type Work } from "../../scheduler/meter.js";
import { DROPPED, type Model, NO_HOOKS, PLAIN, STATEFUL_HOOKS } from "../../task/model.js";
import { lowestBit } from "../../task/moves.js";

/** A move that is legal in every state, and changes nothing. */
export const QUIET = 1;
/** One step with no hook and no jump, so that what happens depends only on the cell entered. */
export const SIMPLE = 2;
/** A simple step that can be taken back, then and ever after. */
export const UNDOABLE = 4;

/** The words of a move. Its landing is -1 where that depends on the state. */
export const SOURCE = 0;
export const ACTION = 1;
export const LANDING = 2;
export const KIND = 3;
export const MOVE_WORDS = 4;

export class Areas {
  /** By cell: its area plus 1, or 0. */
  readonly numbers: Int32Array;
  /** By area: its first cell, and where its moves begin. */
  readonly cells: IntList;
  readonly firstMoves: IntList;
  readonly moves: IntList;
  /** Pairs of a cell, and one that a quiet move from it crosses. */
  readonly crossings: IntList;
  hasUnknownLandings = false;
  private readonly stack: IntList;
  private readonly first: PackedState;
  private readonly probe: PackedState;
  private readonly footsteps = new Footsteps();

  /** The cells in `apart` stay areas of their own. */
  constructor(
    private readonly model: Model,
    private readonly levers: ReadonlySet<Counter>,
    private readonly apart: ReadonlySet<number>,
    private readonly meter: Meter,
  ) {
    const { size } = model.grid.board;
    this.numbers = allocate(Int32Array, size, meter);
    this.cells = new IntList(meter);
    this.firstMoves = new IntList(meter);
    this.moves = new IntList(meter);
    this.crossings = new IntList(meter);
    this.stack = new IntList(meter);
    this.first = model.first();
    this.probe = model.first();
  }

  *build(): Work<void> {
    const { model, moves, numbers, meter, stack } = this;
    let nextCell = 0;
    for (let cell = model.task.start, nextMove = 0; cell < numbers.length; ) {
      if (cell >= 0 && numbers[cell] === 0 && model.entryIds[cell] !== DROPPED) {
        numbers[cell] = this.cells.push(cell) + 1;
        this.firstMoves.push(moves.length);
        stack.push(cell);
        while (stack.length > 0) {
          this.flood();
          if (meter.isDue()) yield;
        }
      }
      if (nextMove < moves.length) {
        cell = moves.values[nextMove + LANDING];
        nextMove += MOVE_WORDS;
      } else cell = this.hasUnknownLandings ? nextCell++ : numbers.length;
    }
    this.firstMoves.push(moves.length);
  }

  private flood(): void {
    const { model, numbers, stack } = this;
    const { entryIds, grid } = model;
    const { out, into, offsets } = grid;
    const isUsual = !model.hasHooks && model.game.avoid === undefined && this.apart.size === 0;
    for (let steps = 0; steps < stretch(STEPS_PER_CALL) && stack.length > 0; steps++) {
      const cell = stack.pop();
      this.meter.effort += 4;
      if (!isUsual && model.hooksAt(cell) !== NO_HOOKS) {
        for (let action = 0; action < model.game.actions.length; action++) this.probeMove(cell, action);
        continue;
      }
      const isFloor = isUsual && entryIds[cell] === PLAIN;
      for (let ways = out[cell]; ways !== 0; ways &= ways - 1) {
        const direction = lowestBit(ways);
        const next = cell + offsets[direction];
        if (numbers[next] === numbers[cell]) continue;
        const isTwoWay = ((into[cell] >> direction) & 1) !== 0;
        if (numbers[next] === 0 && isTwoWay && ((isFloor && entryIds[next] === PLAIN) || this.areAlike(cell, next))) {
          numbers[next] = numbers[cell];
          stack.push(next);
        } else this.addStep(cell, direction, next, isTwoWay);
      }
    }
  }

  private areAlike(cell: number, other: number): boolean {
    const { model, apart } = this;
    const entry = model.entryAt(cell);
    const next = model.entryAt(other);
    if (!entry.isPureGate || entry.isSolid || entry.jump >= 0 || next.jump >= 0) return false;
    if (apart.has(cell) || apart.has(other) || this.model.hooksAt(other) !== NO_HOOKS) return false;
    if (entry.isStateless && next.isStateless) return true;
    return entry === next && !entry.isLanding && !this.isBesideChange(cell) && !this.isBesideChange(other);
  }

  /** A step off a cell with hooks, such as a plate, may shut a door just after it has let the walker in. */
  private isBesideChange(cell: number): boolean {
    const { model } = this;
    const { into, offsets } = model.grid;
    for (let ways = model.hasHooks ? into[cell] : 0; ways !== 0; ways &= ways - 1)
      if (model.hooksAt(cell + offsets[lowestBit(ways)]) === STATEFUL_HOOKS) return true;
    return false;
  }

  private addStep(cell: number, direction: number, next: number, isTwoWay: boolean): void {
    const entry = this.model.entryAt(next);
    if (entry.jump >= 0 || this.model.hooksAt(next) !== NO_HOOKS) {
      this.probeMove(cell, direction);
      return;
    }
    const isUndoable = isTwoWay && this.staysOpen(cell) && this.staysOpen(next);
    const isQuiet = entry.isStateless && !this.apart.has(next);
    this.add(cell, direction, next, SIMPLE | (isUndoable ? UNDOABLE : 0) | (isQuiet ? QUIET : 0));
  }

  /** Whether a walker who has stood on a cell can always enter it again, and is then no worse off. */
  staysOpen(cell: number): boolean {
    const { model, levers } = this;
    if (model.entryIds[cell] === PLAIN) return true;
    const { isSolid, jump, forbids, toll, toggles, needs, mayRefuse, flag, gives } = model.entryAt(cell);
    if (isSolid || jump >= 0 || forbids.length + toll.length > 0 || (toggles && !levers.has(toggles))) return false;
    // The walker is on its first cell without having entered.
    if (cell === model.task.start) return !mayRefuse && flag === undefined && gives.length === 0;
    return needs.every(({ counter }) => !counter.falls || levers.has(counter));
  }

  /** Tries a move in one state. If it met nothing that depends on the state, it goes the same way in all. */
  private probeMove(cell: number, action: number): void {
    const { model, probe, footsteps } = this;
    const isStep = action < model.grid.board.settings.moves;
    if (isStep && ((model.grid.out[cell] >> action) & 1) === 0) return;
    if (this.model.hooksAt(cell) === STATEFUL_HOOKS) {
      this.add(cell, action, -1, 0);
      return;
    }
    probe.copyFrom(this.first).cell = cell;
    const isLegal = model.game.step(probe, action, footsteps.clear()) !== ILLEGAL;
    const { cells, refusedAt, turnedAt } = footsteps;
    this.meter.effort += 8 + cells.length * 4;
    const isFixed = (place: number): boolean =>
      this.model.hooksAt(place) !== STATEFUL_HOOKS && isSure(model.entryAt(place));
    if (!cells.every(isFixed) || ![refusedAt, turnedAt].every((place) => place < 0 || isFixed(place)))
      this.add(cell, action, -1, 0);
    else if (isLegal) {
      const isQuiet =
        probe.changes === 0 && cells.every((place) => model.entryAt(place).isStateless && !this.apart.has(place));
      this.add(cell, action, probe.cell, isQuiet ? QUIET : 0);
      for (let index = 0; isQuiet && index < cells.length - 1; index++) {
        this.crossings.push(cell);
        this.crossings.push(cells[index]);
      }
    }
  }

  private add(cell: number, action: number, landing: number, kind: number): void {
    const { moves } = this;
    moves.push(cell);
    moves.push(action);
    moves.push(landing);
    moves.push(kind);
    this.hasUnknownLandings ||= landing < 0;
  }
}

/** Whether it gives every walker the same answer. */
function isSure(entry: Entry): boolean {
  return entry.isSolid || !entry.mayRefuse;
}
