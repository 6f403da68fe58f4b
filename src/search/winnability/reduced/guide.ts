/** Guesses how near a closure is to a win. It only orders searches, and so proves nothing. */

import type { PackedState } from "../../../game/state.js";
import { Spread } from "../../graph/spread.js";
import type { Meter, Work } from "../../scheduler/meter.js";
import type { Closure } from "./closure.js";
import { Outlook } from "./outlook.js";
import type { Regions } from "./regions.js";
import { Roles } from "./roles.js";

const FAR = 1000;

export class Guide {
  readonly roles: Roles;
  /** Where hooks change the level as it is played. */
  readonly outlook: Outlook | undefined;
  /** By region: how many prices lie between it and the nearest exit, with every edge taken as two-way. */
  private readonly remoteness: Spread;

  constructor(
    private readonly regions: Regions,
    meter: Meter,
  ) {
    this.roles = new Roles(regions);
    const { hasHooks, takesOnlySteps } = regions.model;
    this.outlook =
      hasHooks && takesOnlySteps && regions.areas.hasUnknownLandings ? new Outlook(regions, meter) : undefined;
    this.remoteness = new Spread(regions.count, false, meter);
  }

  *measure(): Work<void> {
    const { remoteness } = this;
    const { entries, firsts, targets, model } = this.regions;
    if (this.outlook !== undefined) yield* this.outlook.build();
    if (model.parts.counters.fuels.length === 0) return;
    for (const [region, { isExit }] of entries.entries()) if (isExit) remoteness.offer(region, 0, -1);
    yield* remoteness.run((region) => {
      for (let edge = firsts[region]; edge < firsts[region + 1]; edge++) {
        const next = targets[edge];
        if (next >= 0) remoteness.offer(next, remoteness.costs[region] + +(entries[next].firstPrice.length > 0), -1);
      }
      return false;
    });
  }

  /** Larger is better. */
  promiseOf(state: PackedState, { nodes }: Closure): number {
    const { count, model } = this.regions;
    const { stage, collected, counters } = model.parts;
    const { costs } = this.remoteness;
    let nearest = FAR;
    for (let place = 0; place < nodes.length; place++) nearest = Math.min(nearest, costs[nodes.values[place] % count]);
    let held = 0;
    for (let index = 0; index < counters.fuels.length; index++)
      held += Math.min(FAR, counters.fuels[index].read(state));
    return (held - nearest + 2 * (stage.read(state) + collected.read(state))) * 1024 + Math.min(nodes.length, 1023);
  }
}
