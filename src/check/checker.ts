/** The phases of a check, most important first, so that a limit loses as little as it can. */

import { toRoute } from "../game/route.js";
import { rulesOf } from "../game/rule-set.js";
import type { Task } from "../game/task.js";
import { pointLabel } from "../level/phrases.js";
import type { Expectations, Route } from "../level/types.js";
import { findRoute, hasRoute, searchTask } from "../search/choose.js";
import { playToWin } from "../search/closure/any-route.js";
import { prepareWinnability } from "../search/closure/prepare.js";
import type { Winnability } from "../search/closure/winnability.js";
import { type Found, type Meter, OutOfMemory, type Work } from "../search/meter.js";
import { Strand } from "../search/turns.js";
import { explainGoals } from "./blockers.js";
import { describeDifficulty } from "./difficulty.js";
import { checkCost, checkRequired } from "./expectations.js";
import { Reach } from "./reach.js";
import { Skipping } from "./skipping.js";
import { type Trap, TrapSearch } from "./traps.js";
import type { CheckPart, CheckResult, Finding } from "./types.js";
import { findBrokenWarps, findUnmatched, findUnreachable } from "./warnings.js";

/** Efforts, in steps of roughly ten nanoseconds. This much goes into a shorter trap. */
const SHORTENING_EFFORT = 300_000;
/** After this much without a verdict, a winning route is made ready in case a limit falls. */
const LONG_SEARCH = 500_000;
/** The best route gets this much before the warnings begin, since knowing it settles many of them. */
const ROUTE_HEAD_START = 2_000_000;
/** What each warning gets at first. */
const FIRST_ROUND_EFFORT = 150_000;
/** Where the query limits neither time nor states, the warnings stop here. */
const MOST_WARNING_EFFORT = 200_000_000;

export class Checker {
  status: CheckResult["status"] = "limit";
  softlock: Route | undefined;
  findings: Finding[] = [];
  readonly undone: Set<CheckPart>;
  /** Counts the search for the best route. */
  routeMeter: Meter | undefined;
  private found: Found | undefined;
  private wins: Winnability | undefined;
  private traps: TrapSearch | undefined;

  constructor(
    private readonly task: Task,
    private readonly expect: Expectations,
    private readonly isBrief: boolean,
    private readonly meter: Meter,
  ) {
    this.undone = new Set(["verdict", "best-route", "findings"]);
    if (expect.cost !== undefined || expect.required !== undefined) this.undone.add("expectations");
  }

  /** The best winning route that is known. */
  get route(): Found | undefined {
    const { found } = this;
    const best = this.routeMeter?.best;
    return best !== undefined && best.cost < (found?.cost ?? Infinity) ? best : found;
  }

  get difficulty(): string[] {
    const graph = this.traps?.graph ?? this.wins?.graph;
    return graph === undefined ? [] : describeDifficulty(graph.closure);
  }

  *run(): Work<void> {
    const { task, meter, expect, undone, isBrief } = this;
    const waived = this.waivedTraps();
    const wins = yield* prepareWinnability(task, waived, meter, (from) => hasRoute(from, meter));
    this.wins = wins;
    if (yield* wins.canWin(wins.graph.first())) {
      // A win that took long to find is not sought a second time.
      if (wins.planner !== undefined && meter.effort > LONG_SEARCH) this.found = yield* playToWin(task, wins, meter);
      yield* this.keepingARoute(this.findTraps(wins, waived));
      for (const item of expect.required ?? []) this.add(yield* checkRequired(task, item, meter));
      if (expect.cost === undefined) undone.delete("expectations");
      if (!isBrief || expect.cost !== undefined)
        yield* this.besideBestRoute(isBrief ? undefined : this.findWarnings(wins, true));
      return;
    }
    this.status = "unsolvable";
    for (const part of ["verdict", "best-route", "expectations"] as const) undone.delete(part);
    this.add({ code: "unreachable-goal", severity: "error", message: "No route reaches the goal." });
    // A waiver may name a part of the goal, and only the explanation can match it.
    const waivesGoals = expect.waive?.some(({ code }) => code === "unreachable-goal" || code === "conflicting-goals");
    if (!isBrief || waivesGoals) yield* this.findWarnings(wins, false);
  }

  private add(finding: Finding | undefined): void {
    if (finding !== undefined) this.findings.push(finding);
  }

  /** A waiver on one cell of a wide door covers the door. */
  private waivedTraps(): Set<number> {
    const { board } = this.task;
    const cells = (this.expect.waive ?? []).flatMap(({ code, at }) =>
      code === "softlock" && at ? board.find(at) : [],
    );
    const groups = new Set(cells.filter((cell) => cell >= 0).map((cell) => board.tileAt(cell).group));
    groups.delete(undefined);
    return new Set([...cells, ...(groups.size > 0 ? board.cellsWith(({ group }) => groups.has(group)) : [])]);
  }

  private *keepingARoute(work: Work<void>): Work<void> {
    const { meter, task } = this;
    const due = meter.effort + LONG_SEARCH;
    const search = new Strand(meter, (own) => findRoute(task, own));
    try {
      for (; !work.next().done; yield) {
        while (
          this.found === undefined &&
          search.ending === undefined &&
          meter.effort - due > search.meter.effort &&
          this.undone.has("verdict")
        ) {
          const ending = search.step();
          if (typeof ending === "object") this.found = ending.value;
          yield;
        }
      }
    } finally {
      work.return();
      search.close();
    }
  }

  private *findTraps(wins: Winnability, waived: ReadonlySet<number>): Work<void> {
    const { meter, undone } = this;
    const search = new TrapSearch(wins, waived, meter, (trap) => {
      this.report(trap, true);
      undone.add("other-traps");
    });
    this.traps = search;
    const trap = yield* search.find();
    undone.delete("other-traps");
    if (trap === undefined) {
      if (this.status === "limit") this.status = "ok";
      undone.delete("verdict");
      return;
    }
    this.report(trap, false);
    const early = this.isBrief ? undefined : yield* search.findEarly(meter.effort + SHORTENING_EFFORT);
    if (early === undefined || early.actions.length >= trap.actions.length) return;
    this.findings.pop();
    this.report(early, false);
  }

  private report(trap: Trap, isWaived: boolean): void {
    const { board } = this.task;
    const route = toRoute(this.task, trap);
    const at = board.pointOf(trap.cell);
    const deeds = route.events
      .filter(({ move }) => move === route.moves)
      .flatMap(
        (event) =>
          rulesOf(board)
            .wordsFor(event.kind)
            ?.deed?.(event as never) ?? [],
      );
    const deed = deeds.join(" and ") || "cannot be taken back";
    const message = `Move ${route.moves}, ${route.actions.at(-1) === "wait" ? "a wait at" : "into"} ${pointLabel(at)}, ${deed}. After it the level can no longer be won.`;
    this.status = "softlock";
    this.softlock = route;
    this.undone.delete("verdict");
    this.add({ code: "softlock", severity: "error", message, at, ...(isWaived && { waived: true }) });
  }

  /** The two take turns, so that neither can use up the other's time. */
  private *besideBestRoute(warnings: Work<void> | undefined): Work<void> {
    const { meter, task, expect, undone } = this;
    const search = new Strand(meter, (own) => searchTask(task, own));
    const began = meter.effort - ROUTE_HEAD_START;
    let isWarning = warnings !== undefined;
    this.routeMeter = search.meter;
    try {
      for (; search.ending === undefined || isWarning; yield) {
        if (search.ending !== undefined || (isWarning && meter.effort - began < search.meter.effort)) {
          isWarning = !warnings?.next().done;
          meter.effort++;
          continue;
        }
        const ending = search.step();
        if (typeof ending !== "object") continue;
        this.found = ending.value;
        if (expect.cost !== undefined) this.add(checkCost(toRoute(task, ending.value as Found).cost, expect.cost));
        undone.delete("expectations");
        undone.delete("best-route");
      }
    } finally {
      warnings?.return();
      search.close();
    }
    if (search.ending === "out of memory") throw new OutOfMemory();
  }

  private *findWarnings(wins: Winnability, isWinnable: boolean): Work<void> {
    const { task, meter, isBrief } = this;
    const { ms, states } = task.query.limits ?? {};
    const giveUpAt =
      Math.min(ms ?? Infinity, states ?? Infinity) < Infinity ? Infinity : meter.effort + MOST_WARNING_EFFORT;
    const add = (finding: Finding): void => this.add(finding);
    if (!isBrief) [...findUnmatched(task), ...findBrokenWarps(task)].forEach(add);
    const reach = new Reach(wins.graph, meter);
    const skipping = isWinnable ? new Skipping(task, wins, meter) : undefined;
    // Rounds of growing effort keep one hard question from hiding the easy answers.
    for (let effort = FIRST_ROUND_EFFORT, isFirst = true; meter.effort < giveUpAt; effort *= 4, isFirst = false) {
      if (isFirst || !reach.isWhole) {
        yield* reach.explore(Math.min(giveUpAt, meter.effort + effort * 10));
        const explained = isWinnable ? undefined : yield* explainGoals(task, reach.isReached, reach.isWhole, meter);
        if (explained !== undefined)
          this.findings = [...explained, ...this.findings.filter(({ severity }) => severity !== "error")];
        if (reach.isWhole && !isBrief)
          (yield* findUnreachable(task, wins.graph.regions.model, reach.isReached, meter)).forEach(add);
        if (isBrief && explained !== undefined) return;
      }
      if (skipping !== undefined) yield* skipping.decide(this.route, effort, giveUpAt, add);
      if (!reach.isWhole || skipping?.isComplete === false) continue;
      this.undone.delete("findings");
      return;
    }
  }
}
