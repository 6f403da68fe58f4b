/** What each cell does in one game, with the goal and the past folded in. Cells that do the same share a draft. */

import { entryKeyOf } from "../../game/goal.js";
import { tileFor } from "../../game/passive.js";
import type { Task } from "../../game/task.js";
import type { Tile } from "../../level/tile.js";
import { allocate } from "../graph/arrays.js";
import { type Meter, stretch, type Work } from "../scheduler/meter.js";
import { CHANGING, kindAt, type Passability } from "./passability.js";

export interface Draft {
  readonly tile: Tile;
  /** As in `Passability`. */
  readonly kind: number;
  /** Whether its first entry is still to come. */
  readonly isFresh: boolean;
  /** Whether it is a barrier that is not yet broken. */
  readonly stands: boolean;
  readonly isBroken: boolean;
  mustCollect: boolean;
  /** The stops ahead, counted from 0, that it belongs to. */
  readonly stages: readonly number[];
  readonly isExit: boolean;
  /** The walker can be on it without having walked in: the first cell, or a teleporter's target. */
  readonly isLanding: boolean;
}

export interface Drafts {
  readonly list: readonly Draft[];
  /** How many cells have each. */
  readonly counts: readonly number[];
  /** By cell. */
  readonly at: Int32Array;
  /** The cells of each checkpoint or via point ahead. */
  readonly stops: readonly (readonly number[])[];
}

const NO_STAGES: readonly number[] = [];
const DRAFT_BYTES = 200;

/** Whether its gate may both admit and refuse. */
export function isGate({ kind }: Draft): boolean {
  return kind === CHANGING;
}

export function* readDrafts(task: Task, passability: Passability, meter: Meter): Work<Drafts> {
  const { board, goal, progress } = task;
  const list: Draft[] = board.tiles
    .map((tile) => tileFor(task, tile))
    .map((tile, id) => ({
      tile,
      kind: passability.kinds[id],
      isFresh: tile.hasFirstEntry && !(tile.group !== undefined && progress.entered.has(tile.group)),
      stands: tile.isBarrier,
      isBroken: false,
      mustCollect: tile.group !== undefined && goal.collect.has(tile.group) && !progress.entered.has(tile.group),
      stages: NO_STAGES,
      isExit: false,
      isLanding: false,
    }));
  for (const key of goal.collect) if (typeof key === "number") list[board.cells[key]].mustCollect = true;
  const counts = [...board.counts];
  const at = allocate(Int32Array, board.size, meter);
  at.set(board.cells);

  let changes = 0;
  /** Cells with the same draft, and the same answer to `sort`, go on sharing one. */
  function* vary(
    cells: Iterable<number>,
    change: (draft: Draft, cell: number) => Partial<Draft>,
    sort: (cell: number) => number = () => 0,
  ): Work<void> {
    const varied = new Map<number, number>();
    for (const cell of cells) {
      const key = at[cell] * 4 + sort(cell);
      if (!varied.has(key)) {
        meter.reserve(DRAFT_BYTES);
        varied.set(key, list.push({ ...list[at[cell]], ...change(list[at[cell]], cell) }) - 1);
        counts.push(0);
      }
      counts[at[cell]]--;
      at[cell] = varied.get(key) as number;
      counts[at[cell]]++;
      if (++changes % stretch(4096) === 0) yield;
    }
  }
  const isEntered = (cell: number): boolean => progress.entered.has(entryKeyOf(board, cell));
  yield* vary(
    [...progress.entered.values(), ...progress.broken],
    (draft, cell) => ({
      kind: kindAt(task, passability, cell),
      isFresh: draft.isFresh && !isEntered(cell),
      stands: draft.stands && !progress.broken.has(cell),
      isBroken: progress.broken.has(cell),
      mustCollect: draft.mustCollect && !isEntered(cell),
    }),
    (cell) => +isEntered(cell) + 2 * +progress.broken.has(cell),
  );
  const stops = [
    ...goal.via.slice(progress.via).map((cell) => [cell]),
    ...goal.checkpoints.slice(progress.checkpoints),
  ];
  for (const [stage, cells] of stops.entries()) yield* vary(cells, ({ stages }) => ({ stages: [...stages, stage] }));
  yield* vary(goal.exits, () => ({ isExit: true }));
  const targets = board.usedIds.map((id) => board.tiles[id].jump).filter((cell) => cell >= 0);
  yield* vary(new Set(targets), () => ({ isLanding: true }));
  // The first cell has a draft of its own, since the walker stands there even if it could never enter.
  yield* vary([task.start], () => ({ isLanding: true }));
  return { list, counts, at, stops };
}
