/** What each cell does in one game, with the goal and the past folded in. Cells that do the same share a draft. */
import { entryOf } from "../../level/progress.js";
import type { Task } from "../../level/task.js";
import { Feature, FIRST_ENTRY, type Tile } from "../../level/tile.js";
import type { Meter, Work } from "../meter.js";
import { allocate } from "../tables/arrays.js";
import { CHANGING, type Terrain } from "../terrain.js";

export interface Draft {
  readonly tile: Tile;
  /** Whether its gate may both admit and refuse. */
  readonly isGate: boolean;
  /** Whether its first entry is still to come. */
  readonly isFresh: boolean;
  /** Whether it is a wall that is not yet broken. */
  readonly stands: boolean;
  mustCollect: boolean;
  /** The stops ahead, counted from 0, that it belongs to. */
  readonly stages: readonly number[];
  readonly isExit: boolean;
  /** The walker can be on it without having walked in: the first cell, or a teleporter's target. */
  readonly isLanding: boolean;
}

export interface Drafts {
  readonly list: readonly Draft[];
  /** By cell. */
  readonly at: Int32Array;
  /** The cells of each checkpoint or via point ahead. */
  readonly stops: readonly (readonly number[])[];
}

const NO_STAGES: readonly number[] = [];
const DRAFT_BYTES = 200;

function stopsAhead({ goal, progress }: Task): (readonly number[])[] {
  const via = goal.via.slice(progress.via).filter((cell, index, all) => cell !== all[index - 1]);
  return [...via.map((cell) => [cell]), ...goal.checkpoints.slice(progress.checkpoints)];
}

export function* readDrafts(task: Task, terrain: Terrain, meter: Meter): Work<Drafts> {
  const { board, goal, progress } = task;
  const list: Draft[] = board.tiles.map((tile, id) => ({
    tile,
    isGate: terrain.kinds[id] === CHANGING,
    isFresh: (tile.features & FIRST_ENTRY) !== 0 && !(tile.group !== undefined && progress.entered.has(tile.group)),
    stands: tile.wall,
    mustCollect: tile.group !== undefined && goal.collect.has(tile.group) && !progress.entered.has(tile.group),
    stages: NO_STAGES,
    isExit: false,
    isLanding: false,
  }));
  for (const entry of goal.collect) if (typeof entry === "number") list[board.cells[entry]].mustCollect = true;
  const at = allocate(Int32Array, board.size, meter);
  at.set(board.cells);

  const variants = new Map<string, number>();
  let changes = 0;
  function* vary(
    cells: Iterable<number>,
    name: (cell: number) => string,
    change: (draft: Draft, cell: number) => Partial<Draft>,
  ): Work<void> {
    for (const cell of cells) {
      const key = `${at[cell]} ${name(cell)}`;
      if (!variants.has(key)) {
        meter.reserve(DRAFT_BYTES);
        variants.set(key, list.push({ ...list[at[cell]], ...change(list[at[cell]], cell) }) - 1);
      }
      at[cell] = variants.get(key) as number;
      if (++changes % 4096 === 0) yield;
    }
  }
  const isEntered = (cell: number): boolean => progress.entered.has(entryOf(board, cell));
  yield* vary(
    [...progress.entered.values(), ...progress.broken],
    (cell) => `past ${isEntered(cell)} ${progress.broken.has(cell)}`,
    (draft, cell) => ({
      isGate: (terrain.exceptions.get(cell) ?? terrain.kinds[board.cells[cell]]) === CHANGING,
      isFresh: draft.isFresh && !isEntered(cell),
      stands: draft.stands && !progress.broken.has(cell),
      mustCollect: draft.mustCollect && !isEntered(cell),
    }),
  );
  const stops = stopsAhead(task);
  for (const [stage, cells] of stops.entries()) {
    yield* vary(
      cells,
      () => `stop ${stage}`,
      ({ stages }) => ({ stages: [...stages, stage] }),
    );
  }
  yield* vary(
    goal.exits,
    () => "exit",
    () => ({ isExit: true }),
  );
  const pads = terrain.features & Feature.teleport ? board.cellsWith(Feature.teleport) : [];
  const landings = new Set([task.start, ...pads.map((cell) => board.tileAt(cell).teleport)]);
  yield* vary(
    landings,
    () => "landing",
    () => ({ isLanding: true }),
  );
  return { list, at, stops };
}
