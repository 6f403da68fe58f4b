/** A search that can run whole or a slice at a time, and its results. */

import { inPathForm, toBareRoute } from "../game/bare-route.js";
import { readTask } from "../game/read-query.js";
import { toRoute } from "../game/route.js";
import { requireGoal, type Task, withExits } from "../game/task.js";
import type { Board } from "../level/board.js";
import { LevelError } from "../level/errors.js";
import { described, fields, limit } from "../level/schema.js";
import type { Limits, Query, Route } from "../level/types.js";
import { validate } from "../level/validate.js";
import type { Engine } from "./engine.js";
import { searchOrApproach } from "./nearest.js";
import { searchTask } from "./routes/choose.js";
import type { Searching } from "./routes/kernel.js";
import { type LimitName, Run, type Slice } from "./scheduler/run.js";

/** Free to change between versions. */
export interface Stats {
  kernel: string;
  /** The work done, in the kernel's own unit. */
  states: number;
  ms: number;
  /** The memory that the search counted against its limit. */
  bytes: number;
}

/** A route that is proved least, the proof that there is none, or what was known at a limit. */
export type SolveResult =
  | ({ status: "solved"; stats: Stats } & Route)
  | { status: "unsolvable"; nearest?: Route; stats: Stats }
  | { status: "limit"; limit: LimitName; lowerBound: number; best?: Route; stats: Stats };

/** What a search knows so far. */
export interface SearchProgress {
  states: number;
  ms: number;
  /** No route costs less. */
  lowerBound: number;
  /** The cost of the best route so far. */
  bestCost?: number;
}

/** A search under way, which `createSearch` makes. */
export interface Search {
  /** Works for about one slice. Returns the result once there is one, and the same result ever after. */
  step(slice?: Slice): SolveResult | undefined;
  /** Ends the search with what is known. */
  stop(): SolveResult;
  readonly progress: SearchProgress;
}

const sliceSchema = described(fields({ ms: limit, states: limit }), "an object such as {ms: 2}");

/** `began` is when the caller's own set-up started. Bad input throws here. */
export function beginSearch(board: Board, query: Query, engine: Engine, began: number): Search {
  const task = readTask(board, query);
  requireGoal(task);
  return new TaskSearch(task, task.query.limits ?? {}, began, engine);
}

export class TaskSearch implements Search {
  private readonly run: Run;
  private work: Searching | undefined;
  private readonly version: number;
  private result: SolveResult | undefined;
  /** Work that has thrown ends with no route if it is resumed, which would read as a proof that there is none. */
  private failure: { error: unknown } | undefined;

  constructor(
    private readonly task: Task,
    limits: Limits,
    began: number,
    private readonly engine: Engine,
  ) {
    this.run = new Run(limits, began);
    if (task.query.nearest) this.work = searchOrApproach(task, engine, this.run.meter);
    this.version = task.board.version;
  }

  get progress(): SearchProgress {
    const { states, lowerBound, best } = this.run.meter;
    return { states, ms: this.run.ms, lowerBound, ...(best && { bestCost: best.cost }) };
  }

  step(slice?: Slice): SolveResult | undefined {
    if (slice !== undefined) validate(sliceSchema, slice, "slice");
    if (this.result !== undefined) return this.result;
    this.checkUnchanged();
    if (this.failure !== undefined) throw this.failure.error;
    try {
      return this.advance(slice);
    } catch (error) {
      this.failure = { error };
      throw error;
    }
  }

  private advance(slice: Slice | undefined): SolveResult | undefined {
    const { task, run, engine } = this;
    const isInOneGo = this.work === undefined && slice === undefined;
    const outline = isInOneGo ? engine.indexes?.solveAtOnce(task, run) : undefined;
    if (outline !== undefined) return this.solved(toBareRoute(outline, task.board, task.query));
    this.work ??= searchTask(task, run.meter, engine.kernels);
    const ending = run.advance(this.work, slice);
    if (ending === undefined) return undefined;
    if (!ending.done) this.result = this.atLimit(ending.limit);
    else if (ending.value === undefined) this.result = { status: "unsolvable", stats: this.stats() };
    else if (this.run.meter.isApproaching) {
      this.result = {
        status: "unsolvable",
        nearest: inPathForm(toRoute(withExits(task, []), ending.value), task.query),
        stats: this.stats(),
      };
    } else this.solved(inPathForm(toRoute(task, ending.value), task.query));
    return this.result;
  }

  private solved({ cost, moves, path, actions, events, coordinates }: Route): SolveResult {
    const result: SolveResult = { status: "solved", cost, moves, path, actions, events, stats: this.stats() };
    if (coordinates !== undefined) result.coordinates = coordinates;
    this.result = result;
    return result;
  }

  stop(): SolveResult {
    if (this.result === undefined) {
      this.checkUnchanged();
      this.work?.return(undefined);
      this.result = this.atLimit("stopped");
    }
    return this.result;
  }

  private checkUnchanged(): void {
    if (this.task.board.version === this.version) return;
    this.work?.return(undefined);
    throw new LevelError(
      "level-changed",
      "setTile changed the level while this search was under way. Start a new search.",
    );
  }

  private atLimit(name: LimitName): SolveResult {
    const { lowerBound, best: found, isApproaching } = this.run.meter;
    if (isApproaching) return { status: "unsolvable", stats: this.stats() };
    if (found === undefined) return { status: "limit", limit: name, lowerBound, stats: this.stats() };
    const best = inPathForm(toRoute(this.task, found), this.task.query);
    return { status: "limit", limit: name, lowerBound: Math.min(lowerBound, best.cost), best, stats: this.stats() };
  }

  private stats(): Stats {
    const { kernel, states, used: bytes } = this.run.meter;
    return { kernel, states, ms: this.run.ms, bytes };
  }
}
