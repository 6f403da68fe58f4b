/** Runs a check under its limits, and weighs the findings against the level's waivers. */

import { toRoute } from "../game/route.js";
import type { Task } from "../game/task.js";
import type { Frame } from "../level/frame.js";
import { pointLabel } from "../level/phrases.js";
import type { Doubt, Expectations, FindingCode, Point } from "../level/types.js";
import { Run, type Slice } from "../search/run.js";
import { Checker } from "./checker.js";
import type { CheckProgress, CheckResult, Finding } from "./types.js";

/** Of each kind of finding only this many are listed, besides those that are waived. */
const MOST_LISTED = 1000;

function applyWaivers(
  findings: readonly Finding[],
  { waive = [] }: Expectations,
  isComplete: boolean,
  { atlas }: Frame,
): Finding[] {
  const placeOf = ({ x, y, map }: Point): Point =>
    atlas === undefined || map === undefined ? { x, y } : { map, x, y };
  const keyOf = ({ code, at }: Pick<Finding, "code" | "at">): string =>
    at ? `${code} ${pointLabel(placeOf(at))}` : code;
  const waived = new Set(waive.map(keyOf));
  const used = new Set<string>();
  const counts = new Map<FindingCode, { count: number; severity: Finding["severity"] }>();
  const listed: Finding[] = [];
  for (const finding of findings) {
    const matches = [keyOf(finding), keyOf({ code: finding.code })].filter((key) => waived.has(key));
    for (const key of matches) used.add(key);
    if (matches.length > 0) listed.push({ ...finding, waived: true });
    else {
      const count = (counts.get(finding.code)?.count ?? 0) + 1;
      counts.set(finding.code, { count, severity: finding.severity });
      if (count <= MOST_LISTED) listed.push(finding);
    }
  }
  for (const [code, { count, severity }] of counts) {
    if (count > MOST_LISTED)
      listed.push({
        code,
        severity,
        message: `${count - MOST_LISTED} more of this kind are not listed.`,
        unlisted: count - MOST_LISTED,
      });
  }
  // The search for traps ends at the first that is not waived.
  const hasOpenTrap = listed.some(({ code, waived }) => code === "softlock" && !waived);
  for (const { code, at } of isComplete ? waive.filter((waiver) => !used.has(keyOf(waiver))) : []) {
    if (code === "softlock" && hasOpenTrap) continue;
    listed.push({
      code: "unused-waiver",
      severity: "warning",
      message: `The waiver for ${code} matches no finding.`,
      ...(at && { at: placeOf(at) }),
    });
  }
  return listed;
}

export class TaskCheck {
  private readonly run: Run;
  private readonly checker: Checker;
  private readonly work: Generator<void, void, void>;

  constructor(
    private readonly task: Task,
    private readonly expect: Expectations,
    began: number,
    private readonly doubts: readonly Doubt[] = [],
  ) {
    this.run = new Run(task.query.limits ?? {}, began);
    this.checker = new Checker(task, expect, task.query.verdictOnly === true, this.run.meter);
    this.work = this.checker.run();
  }

  get progress(): CheckProgress {
    const { status, undone, route, routeMeter } = this.checker;
    const { ms, meter } = this.run;
    const lowerBound = routeMeter?.lowerBound ?? 0;
    return {
      status,
      undone: [...undone],
      states: meter.states,
      ms,
      lowerBound,
      ...(route && { bestCost: route.cost }),
    };
  }

  /** Undefined if the slice ended first. */
  step(slice?: Slice): CheckResult | undefined {
    const ending = this.run.advance(this.work, slice);
    return ending && this.result(ending.done ? undefined : ending.limit);
  }

  stop(): CheckResult {
    this.work.return();
    return this.result("stopped");
  }

  private result(limit: CheckResult["limit"]): CheckResult {
    const { status, softlock, undone, route } = this.checker;
    const { states, used: bytes } = this.run.meter;
    const solution = route && toRoute(this.task, route);
    const difficulty = undone.has("verdict") ? this.checker.difficulty : [];
    const doubts = this.doubts.map(({ code, ...said }): Finding => ({ code, severity: "warning", ...said }));
    const found = [...this.checker.findings, ...doubts];
    const findings = applyWaivers(found, this.expect, undone.size === 0, this.task.board);
    const isDecided = !undone.has("verdict") && !undone.has("other-traps") && !undone.has("expectations");
    return {
      status,
      passed: isDecided && findings.every(({ severity, waived }) => severity !== "error" || waived),
      ...(solution && { solution }),
      ...(softlock && { softlock }),
      findings,
      undone: [...undone],
      ...(limit && { limit }),
      ...(difficulty.length > 0 && { difficulty }),
      stats: { kernel: "regions", states, ms: this.run.ms, bytes },
    };
  }
}
