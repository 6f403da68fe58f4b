/**
 * A *lever* is a switch that can be left on or off at will, and whose being on never hurts. It is then no choice, but a
 * pickup that can be put back: a walker who has switched it off steps aside and on again.
 */
import type { Counter } from "../../../game/state.js";
import { neighbourOf } from "../../../level/directions.js";
import { type Model, NO_HOOKS } from "../../task/model.js";
import { lowestBit } from "../../task/moves.js";

/** The direction of a step off a cell that does nothing and can be taken back, or -1. */
export function sidestepFrom(model: Model, cell: number): number {
  const { out, into, offsets } = model.grid;
  for (let ways = out[cell] & into[cell]; ways !== 0; ways &= ways - 1) {
    const entry = model.entryAt(cell + offsets[lowestBit(ways)]);
    if (entry.isStateless && entry.jump < 0) return lowestBit(ways);
  }
  return -1;
}

function isFreeSwitch(model: Model, cell: number): boolean {
  const { board } = model.grid;
  const entry = model.entryAt(cell).clone();
  entry.toggles = undefined;
  if (!entry.isStateless || entry.isLanding || entry.jump >= 0 || model.hooksAt(cell) !== NO_HOOKS) return false;
  for (let direction = 0; direction < board.settings.moves; direction++) {
    const other = neighbourOf(board, cell, direction);
    if (other >= 0 && model.hooksAt(other) !== NO_HOOKS) return false;
  }
  return sidestepFrom(model, cell) >= 0;
}

/** The counters whose every switch is a lever. */
export function findLevers(model: Model): Set<Counter> {
  const levers = new Set<Counter>();
  const others = new Set<Counter>();
  for (const cell of model.grid.board.cellsWith(({ toggles }) => toggles !== undefined)) {
    const { toggles } = model.entryAt(cell);
    if (toggles !== undefined) (!toggles.mayHurt && isFreeSwitch(model, cell) ? levers : others).add(toggles);
  }
  for (const counter of others) levers.delete(counter);
  return levers;
}
