import { countOf, type PackedState } from "../../../game/state.js";
import { Spread } from "../../graph/spread.js";
import type { Meter, Work } from "../../scheduler/meter.js";
import { DROPPED, type Model } from "../../task/model.js";
import type { Regions } from "./regions.js";

/** The regions that a walker might reach, if every gate were open and it had all there is of the commonest price. */
export function* affordableRegions(regions: Regions, state: PackedState, meter: Meter): Work<number[]> {
  const { entries, cells, firsts, targets, model } = regions;
  const [fuel] = model.parts.counters.fuels;
  if (regions.areas.hasUnknownLandings) return [...cells.keys()];
  const budget = fuel === undefined ? 0 : fuel.sourceCount === 0 ? fuel.read(state) : fuel.most;
  const { bytes } = meter;
  const spread = new Spread(regions.count, false, meter);
  const found: number[] = [];
  spread.offer(regions.regionOf(state.cell), 0, -1);
  yield* spread.run((region) => {
    if (spread.costs[region] > budget) return true;
    found.push(region);
    for (let edge = firsts[region]; edge < firsts[region + 1]; edge++) {
      const next = entries[targets[edge]];
      const isDue = fuel !== undefined && !next.isGrouped && next.isFirst(state, cells[targets[edge]]);
      spread.offer(targets[edge], spread.costs[region] + (isDue ? countOf(next.firstPrice, fuel) : 0), -1);
    }
    return false;
  });
  meter.bytes = bytes;
  return found;
}

/** The cells that a walker might enter, if every gate were open and nothing carried it on. */
export function* findJoinedCells(model: Model, meter: Meter): Work<(cell: number) => boolean> {
  const { grid, entryIds, task } = model;
  if (!model.takesOnlySteps) return (cell) => entryIds[cell] !== DROPPED;
  const spread = new Spread(entryIds.length, true, meter);
  spread.offer(task.start, 0, -1);
  yield* spread.run((cell) => {
    const { jump } = model.entryAt(cell);
    if (jump >= 0 && entryIds[jump] !== DROPPED) spread.offer(jump, 0, -1);
    spread.offerAround(cell, grid.out[cell], grid.offsets, 0, 0);
    return false;
  });
  return (cell) => spread.costs[cell] === 0;
}
