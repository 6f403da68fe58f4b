/** Says why parts of the goal cannot be reached, given every cell that can. */

import { DIRECTIONS, DX, DY } from "../level/directions.js";
import { listAmounts } from "../level/items.js";
import { addTo } from "../level/lists.js";
import { plural } from "../level/phrases.js";
import { entryOf } from "../level/progress.js";
import { stepFrom } from "../level/rules.js";
import type { Task } from "../level/task.js";
import { Feature, GATE } from "../level/tile.js";
import type { Meter, Work } from "../search/meter.js";
import { allocate } from "../search/tables/arrays.js";
import { Heap } from "../search/tables/heap.js";
import type { Finding } from "./types.js";

/** The way through the fewest obstacles names the blocker. Walls come last, as they are meant to stop the walker. */
const [GATE_WEIGHT, WRONG_WAY_WEIGHT, WALL_WEIGHT] = [1, 1e3, 1e6];
const MOST_GOALS = 20;
const LONGEST_CHAIN = 4;

interface Part {
  name: string;
  cells: readonly number[];
}

function partsOf({ board, goal, progress, survey }: Task): Part[] {
  const pickups = new Map<number | string, number[]>();
  for (const cell of board.marked) {
    const entry = entryOf(board, cell);
    if (goal.collect.has(entry) && !progress.entered.has(entry)) addTo(pickups, entry, cell);
  }
  return [
    ...goal.via.map((cell, index) => ({ name: `via point ${index + 1}`, cells: [cell] })).slice(progress.via),
    ...goal.checkpoints
      .map((cells, index) => ({ name: `checkpoint ${survey.numbers[index]}`, cells }))
      .slice(progress.checkpoints),
    ...[...pickups.values()].map((cells) => ({
      name: `pickup ${listAmounts(board.tileAt(cells[0]).gives)}`.trim(),
      cells,
    })),
    ...(goal.exits.size > 0 ? [{ name: "the exit", cells: [...goal.exits] }] : []),
  ];
}

class Blockers {
  private readonly weights: Float64Array;
  private readonly before: Int32Array;

  constructor(
    private readonly task: Task,
    private readonly isReached: (cell: number) => boolean,
    private readonly meter: Meter,
  ) {
    this.weights = allocate(Float64Array, task.board.size, meter).fill(Infinity);
    this.before = allocate(Int32Array, task.board.size, meter);
  }

  *measure(): Work<void> {
    const { weights, before, meter } = this;
    const { board, start, breaks } = this.task;
    const heap = new Heap(meter);
    const offer = (from: number, to: number, weight: number): void => {
      if (weight >= weights[to]) return;
      weights[to] = weight;
      before[to] = from;
      heap.push(weight, to);
    };
    offer(-1, start, 0);
    while (heap.size > 0) {
      const weight = heap.least;
      const cell = heap.pop();
      if (weight > weights[cell]) continue;
      if (board.tileAt(cell).teleport >= 0)
        offer(cell, board.tileAt(cell).teleport, weight + this.weightOf(board.tileAt(cell).teleport));
      for (let direction = 0; direction < board.rules.moves; direction++) {
        const step = stepFrom(board, cell, direction);
        if (step === "edge" || step === "corner") continue;
        const next = cell + DY[direction] * board.width + DX[direction];
        const { wall, unbreakable } = board.tileAt(next);
        const extra =
          wall && (unbreakable || breaks === 0) ? WALL_WEIGHT : typeof step === "string" ? WRONG_WAY_WEIGHT : 0;
        offer(cell, next, weight + extra + this.weightOf(next));
      }
      meter.effort += 20;
      if (meter.isDue()) yield;
    }
  }

  /** A slight weight for each cell keeps the way short. */
  private weightOf(cell: number): number {
    return 1e-8 + (this.task.board.tileAt(cell).features & (GATE | Feature.wall | Feature.teleport) ? GATE_WEIGHT : 0);
  }

  nearestOf(cells: readonly number[]): number {
    return cells.reduce((best, cell) => (this.weights[cell] < this.weights[best] ? cell : best));
  }

  private wayTo(cell: number): number[] {
    const way: number[] = [];
    for (let at = cell; at >= 0; at = this.before[at]) way.push(at);
    return way.reverse();
  }

  /** What stops the walker on its way to a cell. `asked` holds the items whose lack is being explained already. */
  explain(goal: number, asked: readonly string[] = []): string {
    const { board, breaks } = this.task;
    const way = this.wayTo(goal);
    const index = way.findLastIndex(this.isReached) + 1;
    const [from, cell] = [way[index - 1], way[index]];
    const [tile, place] = [board.tileAt(cell), board.label(cell)];
    if (this.weights[goal] >= WALL_WEIGHT) {
      return `walls shut it off, the first of the fewest at ${board.label(way.find((at) => board.tileAt(at).wall) as number)}`;
    }
    const direction = DIRECTIONS.findIndex(
      (_, at) => from + DY[at] * board.width + DX[at] === cell && stepFrom(board, from, at) !== "edge",
    );
    const step = direction < 0 || board.tileAt(from).teleport === cell ? cell : stepFrom(board, from, direction);
    if (step === "enter" || step === "leave") {
      return `the one-way tile at ${step === "enter" ? place : board.label(from)} does not allow a move ${DIRECTIONS[direction]}`;
    }
    if (board.tileAt(from).teleport >= 0 && board.tileAt(from).teleport !== cell)
      return `the teleporter at ${board.label(from)} takes the walker away first`;
    if (tile.wall)
      return `the way crosses ${plural(way.filter((at) => board.tileAt(at).wall).length, "wall")}, with ${plural(breaks, "break")}`;
    const reasons = [...tile.needs, ...tile.firstPrice].map(([item, wanted]) =>
      this.explainLack(item, wanted, cell, way, asked),
    );
    const reason = reasons.find((text) => text !== undefined);
    if (reason !== undefined) return reason;
    if (tile.forbids.length > 0)
      return `the gate at ${place} forbids ${tile.forbids.join(", ")}, and is never reached with all that it asks`;
    if (tile.features & GATE)
      return `the door at ${place} wants ${listAmounts([...tile.needs, ...tile.firstPrice])}, which is never held on arriving there`;
    return tile.teleport >= 0
      ? `the target of the teleporter at ${place} refuses the walker`
      : `no game gets from ${board.label(from)} to ${place}`;
  }

  private explainLack(
    item: string,
    wanted: number,
    door: number,
    way: readonly number[],
    asked: readonly string[],
  ): string | undefined {
    const { board, progress } = this.task;
    const amountIn = (cell: number, field: "gives" | "firstPrice" | "needs"): number =>
      board.tileAt(cell)[field].find(([name]) => name === item)?.[1] ?? 0;
    const once = (cells: readonly number[]): number[] => [
      ...new Map(cells.map((cell) => [entryOf(board, cell), cell])).values(),
    ];
    const sources = once(
      board.marked.filter((cell) => amountIn(cell, "gives") > 0 || board.tileAt(cell).toggles === item),
    );
    const supply = sources
      .filter(this.isReached)
      .reduce((sum, cell) => sum + (amountIn(cell, "gives") || 1), progress.count(item));
    const locks = once(way.filter((cell) => amountIn(cell, "firstPrice") > 0));
    const price = locks.reduce((sum, cell) => sum + amountIn(cell, "firstPrice"), 0);
    const place = board.label(door);
    if (supply >= Math.max(wanted, price)) return undefined;
    if (supply > 0) {
      const demand =
        price > wanted
          ? `the way has ${plural(locks.length, "lock")}, ${price === locks.length ? "" : `which take ${price}, `}but`
          : `the door at ${place} wants ${wanted}, but`;
      return `${demand} only ${item === "key" || item === "bomb" ? plural(supply, item) : `${supply} ${item}`} can be had${price > wanted ? ` before the one at ${place}` : ""}`;
    }
    if (sources.length === 0) return `the door at ${place} wants ${item}, which is nowhere in the level`;
    const source = this.nearestOf(sources);
    const key = `${item === "key" ? "the key" : `key ${item}`} at ${board.label(source)}`;
    const own = this.wayTo(source).find((cell) => amountIn(cell, "needs") + amountIn(cell, "firstPrice") > 0);
    if (own !== undefined && this.weights[source] < WALL_WEIGHT)
      return `${key} lies behind its own door at ${board.label(own)}`;
    const lead = `the door at ${place} wants ${key}`;
    if (asked.includes(item)) return `${lead}, so they lock each other away`;
    return asked.length === LONGEST_CHAIN
      ? `${lead}, which is out of reach`
      : `${lead}, and for that one ${this.explain(source, [...asked, item])}`;
  }
}

/** For a level that cannot be won. Unless `isWhole`, more may be reachable, so only a goal of one part is explained. */
export function* explainGoals(
  task: Task,
  isReached: (cell: number) => boolean,
  isWhole: boolean,
  meter: Meter,
): Work<Finding[] | undefined> {
  const { board } = task;
  const parts = partsOf(task);
  if (!isWhole && parts.length > 1) return undefined;
  const missed = parts.filter(({ cells }) => !cells.some(isReached));
  if (missed.length === 0) {
    const message = "Each part of the goal can be reached, but no one game reaches them all in their order.";
    return [{ code: "conflicting-goals", severity: "error", message }];
  }
  const blockers = new Blockers(task, isReached, meter);
  yield* blockers.measure();
  return missed.slice(0, MOST_GOALS).map(({ name, cells }) => {
    const cell = blockers.nearestOf(cells);
    const message = `${name[0].toUpperCase()}${name.slice(1)} at ${board.label(cell)} cannot be reached: ${blockers.explain(cell)}.`;
    return { code: "unreachable-goal", severity: "error", message, at: board.pointOf(cell) };
  });
}
