/** What a player can win without: found by banning it, and searching again. */

import { entryKeyOf } from "../game/goal.js";
import { toRoute } from "../game/route.js";
import type { Task } from "../game/task.js";
import { neighbourOf } from "../level/directions.js";
import { listAmounts } from "../level/items.js";
import { addTo } from "../level/lists.js";
import { hasRoute } from "../search/choose.js";
import { prepareWinnability } from "../search/closure/prepare.js";
import { StateGraph } from "../search/closure/state-graph.js";
import { Winnability } from "../search/closure/winnability.js";
import type { Found, Meter, Work } from "../search/meter.js";
import { DROPPED } from "../search/reduction/model.js";
import type { Finding } from "./types.js";
import { warning } from "./warnings.js";

/** The cells of each key and each door. A group is one thing, and so is a run of equal doors. */
function listThings(task: Task, { graph }: Winnability): number[][] {
  const { board, progress } = task;
  const { model } = graph.regions;
  const things = new Map<number | string, number[]>();
  const keys = new Map<number, number | string>();
  for (const cell of board.marked) {
    const tile = board.tileAt(cell);
    const entry = model.entryAt(cell);
    const key = entryKeyOf(board, cell);
    const isDue = tile.spends.length > 0 && !progress.entered.has(key);
    const isDoor = (tile.needs.length > 0 || isDue) && tile.toll.length === 0 && entry.entered === undefined;
    const isThere = model.entryIds[cell] !== DROPPED && cell !== task.start;
    if (!isThere || !(isDoor || entry.gives.length > 0) || model.task.goal.collect.has(key) || keys.has(cell)) continue;
    const run = [cell];
    keys.set(cell, key);
    for (const member of tile.hasFirstEntry ? [] : run) {
      for (let direction = 0; direction < 4; direction++) {
        const next = neighbourOf(board, member, direction);
        if (next < 0 || board.cells[next] !== board.cells[cell] || keys.has(next)) continue;
        keys.set(next, key);
        run.push(next);
      }
    }
    for (const member of run) addTo(things, key, member);
  }
  return [...things.values()];
}

export class Skipping {
  /** The things of which it is not yet known whether they can be skipped. */
  private open: number[][];
  private isFirstRound = true;

  constructor(
    private readonly task: Task,
    private readonly main: Winnability,
    private readonly meter: Meter,
  ) {
    const { regions } = main.graph;
    const isJoined = (cell: number): boolean => regions.regionOf(cell) >= 0 || task.board.tileAt(cell).jump >= 0;
    this.open = listThings(task, main).filter((cells) => cells.some(isJoined));
  }

  get isComplete(): boolean {
    return this.open.length === 0;
  }

  /** Gives each open thing some effort, and reports those that some winning route avoids. */
  *decide(
    known: Found | undefined,
    effortEach: number,
    giveUpAt: number,
    report: (finding: Finding) => void,
  ): Work<void> {
    const { task, meter } = this;
    const { board } = task;
    const used =
      known && this.open.length > 0 ? new Set(toRoute(task, known).path.map((point) => board.find(point))) : undefined;
    const left: number[][] = [];
    for (const cells of this.open) {
      const isAvoided = used !== undefined && !cells.some((cell) => used.has(cell));
      const until = Math.min(giveUpAt, meter.effort + effortEach);
      const isSkippable = isAvoided || (meter.effort < giveUpAt ? yield* this.winsWithout(cells, until) : undefined);
      if (isSkippable === undefined) left.push(cells);
      if (isSkippable) report(this.describe(cells[0]));
      if (meter.isDue()) yield;
    }
    this.open = left;
    this.isFirstRound = false;
  }

  private describe(cell: number): Finding {
    const { task } = this;
    const gives = listAmounts(task.board.tileAt(cell).gives);
    return this.main.graph.regions.model.entryAt(cell).gives.length > 0
      ? warning(task, "skippable-key", cell, (at) => `The level can be won without the ${gives} at ${at}.`)
      : warning(task, "skippable-lock", cell, (at) => `The level can be won without passing the door at ${at}.`);
  }

  /** The regions that are there serve for a first try, unless the thing is a part of one, as an open door is. */
  private *winsWithout(cells: readonly number[], giveUpAt: number): Work<boolean | undefined> {
    const { task, meter } = this;
    const { regions, guide } = this.main.graph;
    const { model } = regions;
    const { bytes } = meter;
    const avoid = new Map([...(task.avoid ?? []), ...cells.map((cell) => [cell, Infinity] as const)]);
    try {
      if (!this.isFirstRound || cells.some((cell) => model.entryAt(cell).isStateless)) {
        const shut = new Map(cells.map((cell) => [cell, task.board.tileAt(cell).with({ isSolid: true }, 0)]));
        const without = model.hasHooks ? { ...task, avoid } : { ...task, board: task.board.with(shut) };
        meter.effort += task.board.size;
        const wins = yield* prepareWinnability(without, new Set(), meter, (from) => hasRoute(from, meter));
        return yield* wins.canWin(wins.graph.first(), giveUpAt);
      }
      const banned = new Uint8Array(regions.count);
      for (const cell of cells) if (regions.regionOf(cell) >= 0) banned[regions.regionOf(cell)] = 1;
      const graph = new StateGraph(regions, guide, { eager: guide.roles.helpful, banned }, meter);
      meter.effort += regions.count * 4;
      model.game.avoid = avoid;
      return yield* new Winnability(graph, meter).canWin(graph.first(), giveUpAt);
    } finally {
      model.game.avoid = task.avoid;
      meter.bytes = bytes;
    }
  }
}
