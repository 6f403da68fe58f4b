/** What a player can win without: found by banning it, and searching again. */

import { listAmounts } from "../level/items.js";
import { addTo } from "../level/lists.js";
import type { Task } from "../level/task.js";
import { GATE } from "../level/tile.js";
import type { Route } from "../level/types.js";
import type { Meter, Work } from "../search/meter.js";
import { Explorer } from "./explorer.js";
import { StateGraph } from "./state-graph.js";
import type { Finding } from "./types.js";
import { warning } from "./warnings.js";

/** Past this effort for one thing, it is left open whether it can be skipped. */
const EFFORT_EACH = 150_000;
const MOST_THINGS = 400;

function* winsWithout(
  main: Explorer,
  vertices: readonly number[],
  giveUpAt: number,
  meter: Meter,
): Work<boolean | undefined> {
  const { regions, eager } = main.graph;
  const banned = new Uint8Array(regions.cells.length);
  for (const vertex of vertices) banned[vertex] = 1;
  const { bytes } = meter;
  const explorer = new Explorer(new StateGraph(regions, eager, { banned }, meter), meter, undefined, main);
  const wins = yield* explorer.canWin(explorer.start, giveUpAt);
  meter.bytes = bytes;
  return wins;
}

/** Adds a warning for each lock or key that some winning route avoids. False if some were left open. */
export function* findSkippable(
  task: Task,
  main: Explorer,
  solution: Route | undefined,
  findings: Finding[],
  meter: Meter,
): Work<boolean> {
  const { board } = task;
  const { regions } = main.graph;
  const used = new Set(solution?.path.map((point) => regions.vertexOf(board.find(point))));
  const things = new Map<number | string, number[]>();
  for (const [vertex, site] of regions.sites.entries()) {
    const tile = board.tileAt(regions.cells[vertex]);
    const isLock =
      (tile.features & GATE) !== 0 &&
      !site.isHole &&
      site.toll.length === 0 &&
      site.needs.length + site.firstPrice.length > 0;
    if (site.mustCollect || !(isLock || site.gives.length > 0) || regions.cells[vertex] === task.start) continue;
    addTo(things, tile.group ?? vertex, vertex);
  }
  let isComplete = things.size <= MOST_THINGS;
  for (const vertices of [...things.values()].slice(0, MOST_THINGS)) {
    const isAvoided = solution !== undefined && !vertices.some((vertex) => used.has(vertex));
    const isSkippable = isAvoided || (yield* winsWithout(main, vertices, meter.effort + EFFORT_EACH, meter));
    isComplete &&= isSkippable !== undefined;
    if (!isSkippable) continue;
    const cell = regions.cells[vertices[0]];
    const { gives } = board.tileAt(cell);
    findings.push(
      regions.sites[vertices[0]].gives.length > 0
        ? warning(
            task,
            "skippable-key",
            cell,
            (at) => `The level can be won without the ${listAmounts(gives)} at ${at}.`,
          )
        : warning(task, "skippable-lock", cell, (at) => `The level can be won without passing the door at ${at}.`),
    );
  }
  return isComplete;
}
