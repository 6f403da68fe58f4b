import { readTask, requireGoal } from "../level/task.js";
import type { LevelDocument, Query } from "../level/types.js";
import { now } from "../search/clock.js";
import { type Search, type SearchProgress, type SolveResult, TaskSearch } from "../search/search.js";
import { boardOf, type Level } from "./level.js";

/** A search that a game can run a slice at a time. Bad input throws here, and the work begins with `step`. */
export function createSearch(level: Level | LevelDocument, query: Query = {}): Search {
  const began = now();
  const task = readTask(boardOf(level), query);
  requireGoal(task);
  return new TaskSearch(task, query.limits ?? {}, began);
}

/** Finds a route of least cost, proves that there is none, or stops at a limit. */
export function solve(level: Level | LevelDocument, query: Query = {}): SolveResult {
  return createSearch(level, query).step() as SolveResult;
}

export interface AsyncOptions {
  /** Aborting ends the search with the status "limit" and the best route so far. It does not reject. */
  signal?: AbortSignal;
  /** Called after each slice. */
  onProgress?: (progress: SearchProgress) => void;
  /** How long to work before letting other tasks run; 8 by default. */
  sliceMs?: number;
}

/** Lets timers, input and painting run. A timeout would add up to 4 ms to every slice. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === "function") return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => resolve(port1.close());
    port2.postMessage(undefined);
  });
}

/** `solve` without blocking the thread. */
export async function solveAsync(
  level: Level | LevelDocument,
  query: Query = {},
  { signal, onProgress, sliceMs = 8 }: AsyncOptions = {},
): Promise<SolveResult> {
  const search = createSearch(level, query);
  while (!signal?.aborted) {
    const result = search.step({ ms: sliceMs });
    if (result !== undefined) return result;
    onProgress?.(search.progress);
    await nextTask();
  }
  return search.stop();
}
