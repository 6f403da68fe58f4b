/**
 * What every winning route must do, and in which order.
 *
 * Idea. In a relaxed game nothing is paid away and nothing is forbidden, so what can be reached is found by one flood.
 * An item without which even that game is lost is as mandatory as a pickup that the goal names. What cannot be reached
 * without a target's items comes after that target.
 *
 * Why it is exact. Every legal route is legal in the relaxed game, so what fails there fails in the real one.
 */

import type { Counter, PackedState } from "../../game/state.js";
import { addTo } from "../../level/lists.js";
import { stretch, type Work } from "../scheduler/meter.js";
import type { Model } from "../task/model.js";
import { RelaxedGame } from "./relaxed-game.js";
import type { Walker } from "./walks.js";

export interface Target {
  /** It is met on entering one of these. */
  readonly cells: readonly number[];
  /** It has been met once this counter is at least `least`. */
  readonly counter: Counter;
  readonly least: number;
  /** The items that cannot be held before it is met. */
  readonly unlocks: readonly Counter[];
  /** By node: whether it can be entered before this target is met. Undefined where that is not known. */
  reachedBefore?: Uint8Array;
}

export function isMet({ counter, least }: Target, state: PackedState): boolean {
  return counter.read(state) >= least;
}

export function mayReach(model: Model, reached: Uint8Array, cells: readonly number[]): boolean {
  return cells.some((cell) => model.entryAt(cell).node < 0 || reached[model.entryAt(cell).node] === 1);
}

export function evenSample<Member>(list: readonly Member[], most: number): Member[] {
  const count = Math.min(most, list.length);
  return Array.from({ length: count }, (_, index) => list[Math.ceil(((index + 1) * list.length) / count) - 1]);
}

/** For each part of the goal, the cells of which one must be entered. */
export function goalsOf({ parts, hasExits }: Model): (readonly number[])[] {
  return [...parts.stops, ...parts.pickups.values(), ...(hasExits ? [parts.exits] : [])];
}

/** The cells of the nodes that give each item. */
export function sourcesOf(model: Model): Map<Counter, number[]> {
  const sources = new Map<Counter, number[]>();
  for (const cell of model.nodeCells) {
    for (const { counter } of model.entryAt(cell).gives) addTo(sources, counter, cell);
  }
  return sources;
}

/**
 * Up to `most` targets, the stops among them in their order; any subset gives a sound bound. Undefined if the relaxed
 * game is lost.
 */
export function* findTargets(model: Model, walker: Walker, most: number): Work<Target[] | undefined> {
  const { stops, pickups, stage, collected } = model.parts;
  const goals = goalsOf(model);
  if (pickups.size < collected.most || goals.some((cells) => cells.length === 0)) return undefined;
  const game = new RelaxedGame(model, walker);
  const wins = (reached: Uint8Array): boolean => goals.every((cells) => mayReach(model, reached, cells));
  const hasNodes = model.nodeCells.length > 0;
  if (hasNodes && !wins(yield* game.play([]))) return undefined;

  const targets: Target[] = stops.map((cells, index) => ({ cells, counter: stage, least: index + 1, unlocks: [] }));
  const unlockedBy = new Map<Counter | undefined, Counter[]>();
  for (const [item, cells] of sourcesOf(model)) {
    if (item.initial > 0 || game.isPlentiful(item)) continue;
    const { flag, collected: isWanted, isGrouped } = model.entryAt(cells[0]);
    const hasOneFlag = flag !== undefined && cells.every((cell) => model.entryAt(cell).flag === flag);
    if (hasOneFlag && isWanted) addTo(unlockedBy, flag, item);
    // A count that can fall does not show whether the item was ever held, but the flag of its only source does.
    else if (item.falls ? hasOneFlag && !isGrouped : cells.every((cell) => !model.entryAt(cell).collected)) {
      const reachedBefore = yield* game.play([item]);
      const counter = item.falls ? (flag as Counter) : item;
      if (!wins(reachedBefore)) targets.push({ cells, counter, least: 1, unlocks: [item], reachedBefore });
      yield;
    }
  }
  for (const [flag, cells] of pickups)
    targets.push({ cells, counter: flag, least: 1, unlocks: unlockedBy.get(flag) ?? [] });
  const chosen = evenSample(targets, most);
  for (const target of chosen) {
    if (target.unlocks.length > 0) target.reachedBefore ??= yield* game.play(target.unlocks);
    if (model.nodeCells.length > stretch(100)) yield;
  }
  return chosen;
}

/** `order[a * count + b]` is 1 if every route meets target a before target b. */
export function orderOf(model: Model, targets: readonly Target[]): Uint8Array {
  const count = targets.length;
  const order = new Uint8Array(count * count);
  for (let a = 0; a < count; a++) {
    const { counter, least, reachedBefore } = targets[a];
    for (let b = 0; b < count; b++) {
      const isLaterStop = targets[b].counter === counter && targets[b].least > least;
      order[a * count + b] = +(
        isLaterStop ||
        (reachedBefore !== undefined && !mayReach(model, reachedBefore, targets[b].cells))
      );
    }
  }
  for (let middle = 0; middle < count; middle++) {
    for (let a = 0; a < count; a++) {
      if (order[a * count + middle] === 0) continue;
      for (let b = 0; b < count; b++) order[a * count + b] |= order[middle * count + b];
    }
  }
  return order;
}
