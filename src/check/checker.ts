/** The phases of a check, most important first, so that a limit loses as little as it can. */

import { withAvoidedTiles } from "../level/avoid.js";
import { LevelError } from "../level/errors.js";
import { isWon } from "../level/goal.js";
import { listAmounts } from "../level/items.js";
import { pointLabel } from "../level/phrases.js";
import { toRoute } from "../level/route.js";
import { enter } from "../level/rules.js";
import type { Task } from "../level/task.js";
import type { Expectations, Route, RouteEvent } from "../level/types.js";
import { searchTask } from "../search/choose.js";
import type { Meter, Work } from "../search/meter.js";
import { buildModel, type Tuning } from "../search/model/build.js";
import { terrainOf } from "../search/terrain.js";
import { explainGoals } from "./blockers.js";
import { Explorer, type Trail } from "./explorer.js";
import { Regions } from "./regions.js";
import { findSkippable } from "./skipping.js";
import { isEager, StateGraph } from "./state-graph.js";
import type { CheckPart, CheckResult, Finding } from "./types.js";
import { findUnmatched, findUnreachable } from "./warnings.js";
import { Witness } from "./witness.js";

/** The effort, in steps of roughly ten nanoseconds, that goes into a shorter trap, and into seeing every place. */
const [SHORTENING_EFFORT, WANDERING_EFFORT] = [300_000, 1_500_000];

export class Checker {
  status: CheckResult["status"] = "limit";
  solution: Route | undefined;
  softlock: Route | undefined;
  readonly findings: Finding[] = [];
  readonly undone: Set<CheckPart>;
  /** Set while `meter.best` is a route through the whole level. */
  isSolving = false;
  private readonly task: Task;

  constructor(
    task: Task,
    private readonly expect: Expectations,
    private readonly isBrief: boolean,
    private readonly tuning: Tuning,
    private readonly meter: Meter,
  ) {
    this.task = withAvoidedTiles(task);
    this.undone = new Set(["verdict", "best-route", "findings"]);
    if (expect.cost !== undefined || expect.required !== undefined) this.undone.add("expectations");
  }

  *run(): Work<void> {
    const { task, meter, expect, undone, findings } = this;
    const waived = this.waivedTraps();
    const built = yield* buildModel(task, terrainOf(task), false, this.tuning, meter);
    if (built === undefined)
      throw new LevelError("unsupported", "check handles counts of items up to 2³⁰. Use smaller ones.");
    const regions = new Regions(built.model, waived, meter);
    yield* regions.build();
    const graph = new StateGraph(regions, isEager(built.model, regions), {}, meter);
    const witness = new Witness(graph, meter);
    // Among thousands of walls, `solve` tells whether a state can be won far sooner than trying each would.
    const askSolve = (trail: Trail): Work<boolean> => this.canWinAfter(witness.cellsOf(trail));
    const explorer = new Explorer(graph, meter, regions.sites.some(({ isHole }) => isHole) ? askSolve : undefined);
    const isWinnable = yield* explorer.canWin(explorer.start);
    if (isWinnable) yield* this.findTraps(explorer, witness, waived);
    else {
      this.status = "unsolvable";
      for (const part of ["verdict", "best-route", "expectations"] as const) undone.delete(part);
      findings.push({ code: "unreachable-goal", severity: "error", message: "No route reaches the goal." });
    }
    if (isWinnable && (expect.required !== undefined || expect.cost !== undefined || !this.isBrief))
      yield* this.meetExpectations();
    if (this.isBrief) return;

    for (const finding of findUnmatched(task)) findings.push(finding);
    const { isReached, isWhole } = yield* this.findReach(explorer);
    if (!isWinnable)
      findings.splice(0, 1, ...((yield* explainGoals(task, isReached, isWhole, meter)) ?? [findings[0]]));
    for (const finding of isWhole ? yield* findUnreachable(task, built.model, isReached, meter) : [])
      findings.push(finding);
    const knowsSkips = !isWinnable || (yield* findSkippable(task, explorer, this.solution, findings, meter));
    if (isWhole && knowsSkips) undone.delete("findings");
  }

  /** A waiver on one cell of a wide door covers the door. */
  private waivedTraps(): Set<number> {
    const { board } = this.task;
    const cells = (this.expect.waive ?? []).flatMap(({ code, at }) =>
      code === "softlock" && at ? board.find(at) : [],
    );
    const groups = new Set(cells.filter((cell) => cell >= 0).map((cell) => board.tileAt(cell).group));
    groups.delete(undefined);
    return new Set([
      ...cells,
      ...(groups.size > 0 ? board.marked.filter((cell) => groups.has(board.tileAt(cell).group)) : []),
    ]);
  }

  private *findTraps(explorer: Explorer, witness: Witness, waived: ReadonlySet<number>): Work<void> {
    const { meter, undone } = this;
    const { cells } = explorer.graph.regions;
    const waivesAll = this.expect.waive?.some(({ code, at }) => code === "softlock" && at === undefined);
    const reported = new Set<number>();
    // What was learnt about the states is kept, so each further search runs quickly up to where the last one ended.
    for (let isWaived = true; isWaived; ) {
      const found = yield* explorer.findTrap("deep", ({ choice }) => !reported.has(choice));
      if (found === undefined) break;
      isWaived = waived.has(cells[found.choice]) && !waivesAll;
      this.report(yield* witness.cellsOf(found), isWaived || waivesAll === true);
      undone.delete("verdict");
      if (isWaived) {
        undone.add("other-traps");
        reported.add(found.choice);
      } else if (!this.isBrief && found.before?.before !== undefined) {
        undone.delete("other-traps");
        const isOpen = ({ choice }: Trail): boolean => !waived.has(cells[choice]);
        const early = yield* explorer.findTrap("wide", isOpen, meter.effort + SHORTENING_EFFORT);
        const shorter = early && (yield* witness.cellsOf(early));
        if (shorter !== undefined && shorter.length < (this.softlock as Route).path.length) {
          this.findings.pop();
          this.report(shorter, waivesAll === true);
        }
      }
    }
    if (this.status === "limit") this.status = "ok";
    undone.delete("verdict");
    undone.delete("other-traps");
  }

  private report(cells: readonly number[], isWaived: boolean): void {
    const { board } = this.task;
    const route = toRoute(this.task, cells);
    const events = route.events.filter(({ move }) => move === route.moves);
    const at = events.find(({ kind }) => kind === "teleported")?.at ?? board.pointOf(cells[cells.length - 1]);
    const deeds = events.flatMap(describeDeed).join(" and ") || "cannot be taken back";
    const message = `Move ${route.moves}, into ${pointLabel(at)}, ${deeds}. After it the level can no longer be won.`;
    this.status = "softlock";
    this.softlock = route;
    this.findings.push({ code: "softlock", severity: "error", message, at, ...(isWaived && { waived: true }) });
  }

  private *canWinAfter(route: Work<number[]>): Work<boolean> {
    const cells = yield* route;
    const progress = this.task.progress.clone();
    for (let index = 1; index < cells.length; index++) enter(this.task, progress, cells[index - 1], cells[index]);
    return yield* this.hasRoute({ ...this.task, progress, start: cells[cells.length - 1] });
  }

  /** Stops at the first route that any kernel offers. */
  private *hasRoute(task: Task): Work<boolean> {
    const { meter } = this;
    const { bytes } = meter;
    const search = searchTask(task, meter);
    try {
      for (let step = search.next(); ; step = search.next()) {
        if (step.done || meter.best !== undefined) return (step.value ?? meter.best) !== undefined;
        yield;
      }
    } finally {
      search.return(undefined);
      [meter.best, meter.bytes] = [undefined, bytes];
    }
  }

  private *meetExpectations(): Work<void> {
    const { task, meter, findings, undone } = this;
    const { board } = task;
    const { required = [], cost: range } = this.expect;
    for (const item of required) {
      const gives = (cell: number): boolean => board.tileAt(cell).gives.some(([name]) => name === item);
      const sources = board.marked.filter((cell) => gives(cell) || board.tileAt(cell).toggles === item);
      const avoid = new Map(sources.map((cell) => [cell, Infinity]));
      if (
        sources.includes(task.start) ||
        !(isWon(task.goal, task.progress, task.start) || (yield* this.hasRoute({ ...task, avoid })))
      )
        continue;
      const message =
        sources.length > 0
          ? `The level can be won without ${item}, which is required.`
          : `${item} is required, but nothing gives it.`;
      findings.push({
        code: "required-item",
        severity: "error",
        message,
        ...(sources.length > 0 && { at: board.pointOf(sources[0]) }),
      });
    }
    if (range === undefined) undone.delete("expectations");
    if (range === undefined && this.isBrief) return;
    this.isSolving = true;
    const { bytes } = meter;
    const found = yield* searchTask(task, meter);
    [this.isSolving, meter.bytes] = [false, bytes];
    this.solution = found && toRoute(task, found.cells);
    const { cost = 0 } = this.solution ?? {};
    const { min = 0, max = Infinity } = range ?? {};
    if (cost < min * (1 - 1e-9) || cost > max * (1 + 1e-9)) {
      const message = `The best route costs ${cost}, but ${cost < min ? `at least ${min}` : `at most ${max}`} is expected.`;
      findings.push({ code: "unexpected-cost", severity: "error", message });
    }
    undone.delete("expectations");
    undone.delete("best-route");
  }

  /** Which cells some game can enter, if it played on past a win. Some may be missing unless `isWhole`. */
  private *findReach(main: Explorer): Work<{ isReached: (cell: number) => boolean; isWhole: boolean }> {
    const { meter } = this;
    const { regions, eager } = main.graph;
    const graph = new StateGraph(regions, eager, { ignoresGoal: true }, meter);
    const { seen } = graph;
    const places = [...regions.sites.keys()].filter(
      (vertex) => !regions.sites[vertex].isHole || this.task.board.tileAt(regions.cells[vertex]).gives.length > 0,
    );
    const hasSeenAll = (): boolean => {
      while (places.length > 0 && (seen[places[places.length - 1]] | main.graph.seen[places[places.length - 1]]) === 1)
        places.pop();
      return places.length === 0;
    };
    const giveUpAt =
      meter.effort +
      WANDERING_EFFORT * (this.status === "unsolvable" && places.length === regions.sites.length ? 20 : 1);
    const isWhole = yield* new Explorer(graph, meter, undefined, main).wander(
      () => hasSeenAll() || meter.effort > giveUpAt,
    );
    const isReached = (cell: number): boolean =>
      (seen[regions.vertexOf(cell)] | main.graph.seen[regions.vertexOf(cell)]) === 1;
    return { isReached, isWhole: isWhole || hasSeenAll() };
  }
}

function describeDeed(event: RouteEvent): string[] {
  if (event.kind === "opened" || event.kind === "paid") return [`spends ${listAmounts(Object.entries(event.items))}`];
  if (event.kind === "picked-up") return [`picks up ${listAmounts(Object.entries(event.items))}`];
  if (event.kind === "toggled") return [`switches ${event.item} ${event.on ? "on" : "off"}`];
  if (event.kind === "teleported") return [`teleports to ${pointLabel(event.to)}`];
  return event.kind === "broke" ? ["uses up a break"] : [];
}
