/**
 * The map as a small graph. A *region* is a strong component of the quiet moves, so the walker can go anywhere within
 * it, whatever it holds; each cell that does something is a region of its own. The edges are the other moves.
 */

import type { Entry } from "../../../game/entry.js";
import type { Counter } from "../../../game/state.js";
import { allocate } from "../../graph/arrays.js";
import { findStrongComponents } from "../../graph/strong-components.js";
import type { Meter, Work } from "../../scheduler/meter.js";
import { type Model, NO_HOOKS } from "../../task/model.js";
import { lowestBit } from "../../task/moves.js";
import { ACTION, Areas, KIND, LANDING, MOVE_WORDS, QUIET, SIMPLE, SOURCE, UNDOABLE } from "./areas.js";
import { Dormancy } from "./dormant.js";
import { findLevers } from "./levers.js";

const NONE: Int32Array = new Int32Array(0);

export class Regions {
  readonly levers: ReadonlySet<Counter>;
  count = 0;
  /** By region: one of its cells, that cell's entry, and where its edges begin. */
  cells = NONE;
  readonly entries: Entry[] = [];
  firsts = NONE;
  /** By edge: the cell that it leaves, its action, its kind, and the region where it lands or -1. */
  sources = NONE;
  actions = NONE;
  kinds = NONE;
  targets = NONE;
  /** By region: no walker goes from one number to another and back, and no edge leads to a higher one. */
  components = NONE;
  /** By region: 1 if the walker can arrive there by a move that cannot be taken back, or begins there. */
  isEntrance = NONE;
  /** Whether every edge is undoable. */
  isTwoWay = false;
  /** Whether every edge that is not quiet is simple, so that none crosses a cell without stopping. */
  hasOnlySimpleEdges = false;
  readonly areas: Areas;
  dormancy: Dormancy | undefined;
  private regionOfArea = NONE;

  /** The cells in `apart` stay regions of their own. */
  constructor(
    readonly model: Model,
    apart: ReadonlySet<number>,
    private readonly meter: Meter,
  ) {
    this.levers = findLevers(model);
    this.areas = new Areas(model, this.levers, apart, meter);
  }

  /** -1 for a cell on which the walker can never stand. */
  regionOf(cell: number): number {
    const area = this.areas.numbers[cell] - 1;
    return area < 0 ? -1 : this.regionOfArea[area];
  }

  *build(): Work<void> {
    yield* this.areas.build();
    yield* this.mergeAreas();
    yield* this.listEdges();
    this.markEntrances();
    yield* this.numberComponents();
    if (this.areas.hasUnknownLandings && this.model.parts.setup.hooks.some(({ isIdle }) => isIdle))
      this.dormancy = new Dormancy(this, this.meter);
  }

  private *mergeAreas(): Work<void> {
    const { meter, model } = this;
    const { cells, firstMoves, moves, numbers } = this.areas;
    const firsts = allocate(Int32Array, firstMoves.length, meter).map(
      (_, area) => firstMoves.values[area] / MOVE_WORDS,
    );
    const targets = allocate(Int32Array, moves.length / MOVE_WORDS, meter);
    for (let move = 0; move < targets.length; move++) {
      const isQuiet = moves.values[move * MOVE_WORDS + KIND] & QUIET;
      targets[move] = isQuiet ? numbers[moves.values[move * MOVE_WORDS + LANDING]] - 1 : -1;
    }
    this.regionOfArea = yield* findStrongComponents({ firsts, targets }, meter);
    for (const region of this.regionOfArea) this.count = Math.max(this.count, region + 1);
    this.cells = allocate(Int32Array, this.count, meter);
    for (let area = cells.length - 1; area >= 0; area--) this.cells[this.regionOfArea[area]] = cells.values[area];
    meter.reserve(this.count * 8);
    for (const cell of this.cells) this.entries.push(model.entryAt(cell));
  }

  /** Of the simple moves from one region into another one is enough, and so it is of the quiet ones. */
  private *listEdges(): Work<void> {
    const { meter, count, regionOfArea } = this;
    const { firstMoves, moves } = this.areas;
    const most = moves.length / MOVE_WORDS;
    const block = allocate(Int32Array, most * 4 + count * 3 + regionOfArea.length + 1, meter);
    let taken = 0;
    const take = (length: number): Int32Array => {
      taken += length;
      return block.subarray(taken - length, taken);
    };
    this.sources = take(most);
    this.actions = take(most);
    this.kinds = take(most);
    this.targets = take(most);
    this.firsts = take(count + 1);
    const { sources, actions, kinds, targets, firsts } = this;
    const lastEdgeInto = take(count).fill(-1);
    const firstArea = take(count).fill(-1);
    const nextArea = take(regionOfArea.length);
    for (let area = 0; area < regionOfArea.length; area++) {
      nextArea[area] = firstArea[regionOfArea[area]];
      firstArea[regionOfArea[area]] = area;
    }
    const { values } = moves;
    let edges = 0;
    const addMove = (region: number, move: number): void => {
      const kind = values[move + KIND];
      const target = values[move + LANDING] < 0 ? -1 : this.regionOf(values[move + LANDING]);
      if (kind & QUIET && target === region) return;
      const like = kind === 0 ? -1 : lastEdgeInto[target];
      const isRepeat = like >= firsts[region] && (kinds[like] & kind & (QUIET | SIMPLE)) !== 0;
      if (isRepeat && !(kind & ~kinds[like] & UNDOABLE)) return;
      const edge = isRepeat ? like : edges++;
      sources[edge] = values[move + SOURCE];
      actions[edge] = values[move + ACTION];
      kinds[edge] = kind;
      targets[edge] = target;
      if (kind !== 0) lastEdgeInto[target] = edge;
    };
    for (let region = 0; region < count; region++) {
      firsts[region] = edges;
      for (let area = firstArea[region]; area >= 0; area = nextArea[area]) {
        const end = firstMoves.values[area + 1];
        for (let move = firstMoves.values[area]; move < end; move += MOVE_WORDS) addMove(region, move);
        meter.effort += 4 + end - firstMoves.values[area];
      }
      if (meter.isDue()) yield;
    }
    firsts[count] = edges;
    this.targets = targets.subarray(0, edges);
    this.hasOnlySimpleEdges = !kinds.subarray(0, edges).includes(0);
  }

  private markEntrances(): void {
    const { areas, model, targets, kinds } = this;
    const { grid } = model;
    const isEntrance = allocate(Int32Array, this.count, this.meter);
    const mark = (cell: number): void => {
      if (cell >= 0 && this.regionOf(cell) >= 0) isEntrance[this.regionOf(cell)] = 1;
    };
    this.isEntrance = isEntrance;
    mark(model.task.start);
    for (let edge = 0; edge < targets.length; edge++) {
      if (targets[edge] >= 0 && !(kinds[edge] & UNDOABLE)) isEntrance[targets[edge]] = 1;
    }
    if (!areas.hasUnknownLandings) return;
    // Such a move ends on a teleporter's target, on a cell with hooks, or one step from one.
    for (const { jump } of model.entries) mark(jump);
    for (const cell of areas.cells.values.subarray(0, areas.cells.length)) {
      if (model.hooksAt(cell) === NO_HOOKS) continue;
      mark(cell);
      for (let ways = grid.out[cell]; ways !== 0; ways &= ways - 1) mark(cell + grid.offsets[lowestBit(ways)]);
    }
    for (let edge = 0; edge < targets.length; edge++) {
      if (targets[edge] < 0 && this.actions[edge] < grid.board.settings.moves) {
        mark(this.sources[edge] + grid.offsets[this.actions[edge]]);
      }
    }
  }

  /** An edge whose landing is unknown leads to one more node, from which every entrance is reached. */
  private *numberComponents(): Work<void> {
    const { count, meter, isEntrance } = this;
    this.isTwoWay = this.kinds.subarray(0, this.targets.length).every((kind) => kind & UNDOABLE);
    if (this.isTwoWay) {
      this.components = allocate(Int32Array, count, meter);
      return;
    }
    const firsts = allocate(Int32Array, count + 2, meter);
    const targets = allocate(Int32Array, this.targets.length + count, meter);
    firsts.set(this.firsts);
    firsts[count + 1] = targets.length;
    for (const [edge, target] of this.targets.entries()) targets[edge] = target < 0 ? count : target;
    for (let region = 0; region < count; region++)
      targets[this.targets.length + region] = isEntrance[region] ? region : -1;
    this.components = yield* findStrongComponents({ firsts, targets }, meter);
  }
}
