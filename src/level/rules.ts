/** The rules of one move. Replay, legal moves, events and the exhaustive kernel all come from here. */
import type { Board } from "./board.js";
import { DX, DY } from "./directions.js";
import type { Goal, Survey } from "./goal.js";
import type { Amounts } from "./items.js";
import { entryOf, type Progress } from "./progress.js";
import { FIRST_ENTRY, OBSTACLE, type Tile } from "./tile.js";
import type { RouteEvent } from "./types.js";

/** A board with the goal and budget under which it is played. */
export interface Game {
  readonly board: Board;
  readonly survey: Survey;
  readonly goal: Goal;
  readonly breaks: number;
}

export type Barrier = "edge" | "leave" | "enter" | "corner";
export type Refusal = "unbreakable" | "wall" | "needs" | "forbids" | "price";

/** Collects events; `move` is the number of the move being made. */
export interface Journal {
  move: number;
  readonly events: RouteEvent[];
}

/** The cell that a step enters, or what forbids the step whatever is held. */
export function stepFrom(board: Board, from: number, direction: number): number | Barrier {
  const { width, height } = board;
  const [dx, dy] = [DX[direction], DY[direction]];
  const row = (from / width) | 0;
  const [x, y] = [from - row * width + dx, row + dy];
  if (x < 0 || y < 0 || x >= width || y >= height) return "edge";
  const to = y * width + x;
  if (!(board.tileAt(from).leave & (1 << direction))) return "leave";
  if (!(board.tileAt(to).enter & (1 << direction))) return "enter";
  if (direction < 4) return to;
  const obstacles =
    (board.tileAt(from + dx).features & OBSTACLE ? 1 : 0) + (board.tileAt(to - dx).features & OBSTACLE ? 1 : 0);
  return obstacles > board.rules.cornerLimit ? "corner" : to;
}

function stepCost(board: Board, to: number, direction: number): number {
  return board.tileAt(to).cost * (direction < 4 ? 1 : board.rules.diagonal);
}

function isFirstEntry(board: Board, progress: Progress, cell: number): boolean {
  return (board.tileAt(cell).features & FIRST_ENTRY) !== 0 && !progress.entered.has(entryOf(board, cell));
}

export function priceOf(board: Board, progress: Progress, cell: number): Amounts {
  return board.tileAt(cell)[isFirstEntry(board, progress, cell) ? "firstPrice" : "toll"];
}

export function holds(progress: Progress, amounts: Amounts): boolean {
  for (const [item, count] of amounts) if (progress.count(item) < count) return false;
  return true;
}

/** Why a cell turns the walker away, if it does. */
function refusalAt({ board, breaks }: Game, progress: Progress, cell: number): Refusal | undefined {
  const tile = board.tileAt(cell);
  if (!(tile.features & OBSTACLE)) return undefined;
  if (tile.unbreakable) return "unbreakable";
  if (tile.wall && progress.broken.size >= breaks && !progress.broken.has(cell)) return "wall";
  if (!holds(progress, tile.needs)) return "needs";
  for (const item of tile.forbids) if (progress.count(item) > 0) return "forbids";
  return holds(progress, priceOf(board, progress, cell)) ? undefined : "price";
}

/** Whether entering a cell changes anything. */
function hasEffect({ board, survey, goal }: Game, progress: Progress, cell: number): boolean {
  const tile = board.tileAt(cell);
  if (goal.via.length > progress.via && goal.via[progress.via] === cell) return true;
  if (tile.features === 0) return false;
  return (
    (tile.wall && !progress.broken.has(cell)) ||
    tile.toll.length > 0 ||
    tile.toggles !== undefined ||
    isFirstEntry(board, progress, cell) ||
    isNextCheckpoint(survey, progress, tile)
  );
}

function isNextCheckpoint(survey: Survey, progress: Progress, tile: Tile): boolean {
  return tile.checkpoint !== undefined && tile.checkpoint === survey.numbers[progress.checkpoints];
}

/** Applies, in place, the effects of entering a cell that has admitted the walker from the cell `from`. */
export function enter(game: Game, progress: Progress, from: number, cell: number, journal?: Journal): void {
  const { board } = game;
  const tile = board.tileAt(cell);
  if (tile.wall && !progress.broken.has(cell)) {
    progress.broken.add(cell);
    journal?.events.push({ move: journal.move, kind: "broke", at: board.pointOf(cell) });
  }
  // Swimming across a lake is one event, not one for each stroke.
  if (tile !== board.tileAt(from)) note(journal, "unlocked", board, cell, tile.needs);
  for (const [item, count] of priceOf(board, progress, cell)) progress.add(item, -count);
  if (isFirstEntry(board, progress, cell)) note(journal, "opened", board, cell, tile.spends);
  note(journal, "paid", board, cell, tile.toll);
  receive(game, progress, cell, journal);
  if (tile.toggles !== undefined) {
    const on = progress.count(tile.toggles) === 0;
    progress.add(tile.toggles, on ? 1 : -1);
    journal?.events.push({ move: journal.move, kind: "toggled", at: board.pointOf(cell), item: tile.toggles, on });
  }
  passCheckpoint(game, progress, cell, journal);
  passVia(game, progress, cell, journal);
}

/** The first cell gives and counts as a checkpoint, but checks and charges nothing. */
export function begin(game: Game, progress: Progress, cell: number, journal?: Journal): void {
  receive(game, progress, cell, journal);
  passCheckpoint(game, progress, cell, journal);
}

function receive({ board, goal }: Game, progress: Progress, cell: number, journal?: Journal): void {
  if (!isFirstEntry(board, progress, cell)) return;
  const entry = entryOf(board, cell);
  progress.entered.set(entry, cell);
  if (goal.collect.has(entry)) progress.uncollected--;
  const { gives } = board.tileAt(cell);
  for (const [item, count] of gives) progress.add(item, count);
  note(journal, "picked-up", board, cell, gives);
}

function passCheckpoint({ board, survey }: Game, progress: Progress, cell: number, journal?: Journal): void {
  if (!isNextCheckpoint(survey, progress, board.tileAt(cell))) return;
  const checkpoint = survey.numbers[progress.checkpoints++];
  journal?.events.push({ move: journal.move, kind: "checkpoint", at: board.pointOf(cell), checkpoint });
}

export function passVia({ board, goal }: Game, progress: Progress, cell: number, journal?: Journal): void {
  for (; progress.via < goal.via.length && goal.via[progress.via] === cell; progress.via++) {
    journal?.events.push({ move: journal.move, kind: "via", at: board.pointOf(cell), index: progress.via });
  }
}

export function noteTeleport(board: Board, cell: number, journal?: Journal): void {
  const to = board.pointOf(board.tileAt(cell).teleport);
  journal?.events.push({ move: journal.move, kind: "teleported", at: board.pointOf(cell), to });
}

function note(
  journal: Journal | undefined,
  kind: "picked-up" | "unlocked" | "opened" | "paid",
  board: Board,
  cell: number,
  amounts: Amounts,
): void {
  if (amounts.length === 0) return;
  journal?.events.push({ move: journal.move, kind, at: board.pointOf(cell), items: Object.fromEntries(amounts) });
}

export type Move =
  | { legal: true; entered: number; landed: number; cost: number; progress: Progress }
  | { legal: false; why: Barrier | Refusal; cell: number; progress: Progress };

/** One whole move. `before` is left as it is, and returned again if nothing changed, unless `inPlace` is set. */
export function move(
  game: Game,
  before: Progress,
  from: number,
  direction: number,
  journal?: Journal,
  inPlace = false,
): Move {
  const { board } = game;
  const entered = stepFrom(board, from, direction);
  if (typeof entered === "string") return { legal: false, why: entered, cell: from, progress: before };
  const { teleport } = board.tileAt(entered);
  let [progress, previous] = [before, from];
  for (let hop = 0; hop < (teleport < 0 ? 1 : 2); hop++) {
    const cell = hop === 0 ? entered : teleport;
    const why = refusalAt(game, progress, cell);
    if (why !== undefined) return { legal: false, why, cell, progress };
    const changes = hasEffect(game, progress, cell);
    if (changes && progress === before && !inPlace) progress = before.clone();
    if (hop === 1) noteTeleport(board, entered, journal);
    if (changes || journal !== undefined) enter(game, progress, previous, cell, journal);
    previous = cell;
  }
  return { legal: true, entered, landed: previous, cost: stepCost(board, entered, direction), progress };
}
