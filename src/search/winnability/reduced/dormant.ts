/**
 * A cell on which a block may stand is only floor while none does. A step between two such *idle* cells is simple, and
 * can be taken back, so a closure floods it without trying it.
 */

import type { Hooks } from "../../../game/rule.js";
import type { PackedState } from "../../../game/state.js";
import { allocate } from "../../graph/arrays.js";
import type { Meter } from "../../scheduler/meter.js";
import { FIXED_HOOKS, NO_HOOKS, STATEFUL_HOOKS } from "../../task/model.js";
import type { Regions } from "./regions.js";

export class Dormancy {
  /** By edge: the region that it enters where both its ends are idle, or -1 if it has to be tried even then. */
  readonly targets: Int32Array;
  /** By region: the hooks that act on it, if they depend on the state. */
  private readonly hooks: (readonly Hooks[])[];
  /** By region: twice the last run that asked, plus 1 if it was idle. */
  private readonly answers: Int32Array;
  private run = 0;

  constructor(
    private readonly regions: Regions,
    meter: Meter,
  ) {
    const { model, areas, cells, firsts, sources, actions, kinds } = regions;
    const { offsets, into, board } = model.grid;
    meter.reserve(regions.count * 48);
    this.hooks = Array.from(cells, (cell) => (model.hooksAt(cell) === STATEFUL_HOOKS ? model.hooksOn(cell) : []));
    this.answers = allocate(Int32Array, regions.count, meter);
    this.targets = allocate(Int32Array, regions.targets.length, meter).fill(-1);
    const mayIdle = (cell: number): boolean => {
      const kind = regions.regionOf(cell) < 0 ? FIXED_HOOKS : model.hooksAt(cell);
      if (kind === FIXED_HOOKS || board.tileAt(cell).forms.length > 1 || !areas.staysOpen(cell)) return false;
      return (
        kind === NO_HOOKS ||
        (!model.game.avoid?.has(cell) && this.hooks[regions.regionOf(cell)].every(({ isIdle }) => isIdle))
      );
    };
    for (let edge = 0; edge < firsts[regions.count]; edge++) {
      if (kinds[edge] !== 0 || actions[edge] >= 4 || regions.targets[edge] >= 0) continue;
      const next = sources[edge] + offsets[actions[edge]];
      if ((into[sources[edge]] >> actions[edge]) & 1 && mayIdle(sources[edge]) && mayIdle(next))
        this.targets[edge] = regions.regionOf(next);
    }
  }

  /** Call it when the state has changed. */
  forget(): void {
    this.run += 2;
  }

  isIdle(state: PackedState, region: number): boolean {
    const answer = this.answers[region] - this.run;
    if (answer >= 0) return answer === 1;
    const hooks = this.hooks[region];
    const cell = this.regions.cells[region];
    let isIdle = true;
    for (let index = 0; index < hooks.length && isIdle; index++) isIdle = hooks[index].isIdle?.(state, cell) === true;
    this.answers[region] = this.run + +isIdle;
    return isIdle;
  }
}
