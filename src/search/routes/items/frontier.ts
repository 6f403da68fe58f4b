/** A best-first search over labels. Its subclasses say which label comes next. */

import { INERT, REFUSED } from "../../../game/entry.js";
import type { PackedState } from "../../../game/state.js";
import { addAll } from "../../../game/state.js";
import { lastLegTest } from "../../bounds/events.js";
import type { Walker } from "../../bounds/walks.js";
import { Heap } from "../../graph/heap.js";
import type { FoundCells, Meter, Work } from "../../scheduler/meter.js";
import { threshold } from "../../scheduler/threshold.js";
import { type Model, PLAIN } from "../../task/model.js";
import type { Errands } from "./errands.js";
import { BEATEN, CELL, ENTERED, Labels, PARENT, STATUS } from "./labels.js";
import { Successors } from "./successors.js";

/** What the searches of one query share. They take turns, so none of it may hold the work of one across a pause. */
export interface Setting {
  readonly model: Model;
  readonly walker: Walker;
  readonly errands: Errands;
  readonly meter: Meter;
  /** Leaves walls alone, which may miss routes but keeps to the quick jumps. */
  readonly makesNoHoles?: boolean;
}

export const SEARCHING = 0;
export const FOUND = 1;
export const EXHAUSTED = 2;
const LACKS_WALKS = 3;
/** Looking for a needless hole takes time in the square of their number, so past this many it is left out. */
const MOST_MENDED = threshold("holes among which a needless one is sought", 32, [0, 1]);

export abstract class Frontier {
  protected readonly model: Model;
  protected readonly meter: Meter;
  protected readonly labels: Labels;
  protected readonly heap: Heap;
  /** The situation of the label being expanded, and of the successor being made. */
  protected readonly now: PackedState;
  protected readonly next: PackedState;
  private readonly mended: PackedState;
  private readonly successors: Successors;
  /** The label being expanded, which after `FOUND` is the winning one, and its key in the heap. */
  protected current = -1;
  protected currentKey = 0;
  private readonly isLastLeg: (state: PackedState) => boolean;
  private isSuspended = false;

  /** Without `isExact` it cuts corners that may lose the best route. */
  constructor(
    protected readonly setting: Setting,
    private readonly isExact: boolean,
  ) {
    const { model, meter } = setting;
    const { counters } = model.parts;
    this.model = model;
    this.meter = meter;
    this.now = model.first();
    this.next = model.first();
    this.mended = model.first();
    this.labels = new Labels(counters.fuels.length, !isExact, meter);
    this.isLastLeg = lastLegTest(model);
    this.heap = new Heap(meter);
    this.successors = new Successors(model, setting.walker, setting.errands, meter, setting.makesNoHoles);
    const root = this.labels.add(model.task.start, this.now, 0, -1);
    this.labels.set(root, PARENT, -1);
    this.heap.push(0, root);
  }

  /** Whether the current label, just taken from the heap, is to be expanded now. */
  protected abstract admit(cell: number, cost: number): boolean;
  /** The key of the successor in `next`, or Infinity to drop it. */
  protected abstract keyOf(cell: number, entered: number, cost: number, hasChanged: boolean): number;
  /** Fills in the rest of a new label, after `keyOf`. */
  protected abstract note(label: number, hasChanged: boolean): void;

  /** Searches until about `effort` is spent, or there is an outcome. */
  *run(effort: number): Work<number> {
    const { meter, successors } = this;
    for (const end = meter.effort + effort; meter.effort < end; ) {
      const status = this.advance(Math.min(end, meter.nextPause));
      if (status === LACKS_WALKS) yield* successors.measure();
      else if (status !== SEARCHING) return status;
      else if (meter.isDue() || meter.allowance(1) === 0) yield;
    }
    return SEARCHING;
  }

  private advance(effortEnd: number): number {
    const { heap, labels, meter, now, model, successors } = this;
    const { walker } = this.setting;
    while (meter.effort < effortEnd && meter.states < meter.pauseAt) {
      if (!this.isSuspended) {
        if (heap.size === 0) return EXHAUSTED;
        meter.effort += 8;
        this.currentKey = heap.least;
        this.current = heap.pop();
        if (labels.get(this.current, STATUS) === BEATEN) continue;
        labels.load(this.current, now);
        const cell = labels.get(this.current, CELL);
        const cost = labels.costOf(this.current);
        if (model.game.isWon(now)) return FOUND;
        if (this.isNeedlessHole(cell, now, cost) || !this.admit(cell, cost)) continue;
        walker.trim();
      }
      this.isSuspended = !successors.list(labels.get(this.current, CELL), now);
      if (this.isSuspended) return LACKS_WALKS;
      meter.states++;
      this.expand();
    }
    return SEARCHING;
  }

  private expand(): void {
    const { labels, now, next, model, current, successors } = this;
    const { errands } = this.setting;
    const base = labels.costOf(current);
    const endingBefore = errands.ending.read(now);
    for (let index = 0; index < successors.count; index++) {
      const entered = successors.cells[index];
      const ending = successors.endings[index];
      const entry = model.entryAt(entered);
      const outcome = model.entryIds[entered] === PLAIN ? INERT : model.game.foresee(now, entered, entry);
      if (outcome === REFUSED || (ending !== 0 && !this.isExact)) continue;
      const hasChanged = outcome !== INERT || ending !== endingBefore;
      next.copyFrom(now);
      errands.ending.write(next, ending);
      if (outcome === INERT && entry.jump < 0) next.cell = entered;
      else if (!model.game.stepInto(next, entered)) continue;
      if (entry.isLock && this.isLastLeg(now) && entry.isFirst(now, entered)) entry.forget(next, entered);
      const { cell } = next;
      const cost = base + successors.costs[index];
      if (this.isNeedlessHole(cell, next, cost)) continue;
      const key = this.keyOf(cell, entered, cost, hasChanged);
      const label = key === Infinity ? -1 : labels.add(cell, next, cost, hasChanged ? -1 : current);
      this.meter.effort += 16 + (next.length >> 1);
      if (label < 0) continue;
      labels.set(label, ENTERED, entered);
      labels.set(label, PARENT, current);
      this.note(label, hasChanged);
      this.heap.push(key, label);
    }
  }

  /** Whether the cell was reached as cheaply without one of the holes, which can then still be made later. */
  private isNeedlessHole(cell: number, state: PackedState, cost: number): boolean {
    const { mended, model } = this;
    if (!this.isExact || state.length - state.fixed > MOST_MENDED.value) return false;
    for (let index = state.fixed; index < state.length; index++) {
      const entry = model.entryAt(state.words[index]);
      mended.copyFrom(state);
      mended.removeAt(index);
      addAll(mended, entry.firstPrice, 1);
      if (entry.toll.length === 0 && this.labels.covers(cell, mended, cost)) return true;
    }
    return false;
  }

  /** The cost of the winning label, after `FOUND`. */
  get wonAt(): number {
    return this.labels.costOf(this.current);
  }

  /** The route to the winning label, after `FOUND`. */
  *route(): Work<FoundCells> {
    const { labels, now, current } = this;
    const chain: number[] = [];
    for (let label = current; label > 0; label = labels.get(label, PARENT)) chain.push(label);
    const cells = [this.model.task.start];
    for (const label of chain.reverse()) {
      const parent = labels.get(label, PARENT);
      labels.load(parent, now);
      yield* this.successors.trace(labels.get(parent, CELL), now, labels.get(label, ENTERED), cells);
      if (this.meter.isDue()) yield;
    }
    return { cost: labels.costOf(current), cells };
  }
}
