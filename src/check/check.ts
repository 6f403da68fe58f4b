/** Runs a check under its limits, and weighs the findings against the level's waivers. */
import { pointLabel } from "../level/phrases.js";
import { toRoute } from "../level/route.js";
import type { Task } from "../level/task.js";
import type { Expectations, FindingCode } from "../level/types.js";
import { type Tuning, USUAL_TUNING } from "../search/model/build.js";
import { Run, type Slice } from "../search/run.js";
import { Checker } from "./checker.js";
import type { CheckResult, Finding } from "./types.js";

/** Of each kind of warning only this many are listed. */
const MOST_WARNINGS = 50;

const keyOf = ({ code, at }: Pick<Finding, "code" | "at">): string => (at ? `${code} ${pointLabel(at)}` : code);

function applyWaivers(findings: readonly Finding[], { waive = [] }: Expectations, isComplete: boolean): Finding[] {
  const [waived, used] = [new Set(waive.map(keyOf)), new Set<string>()];
  const counts = new Map<FindingCode, number>();
  const listed: Finding[] = [];
  for (const finding of findings) {
    const matches = [keyOf(finding), keyOf({ code: finding.code })].filter((key) => waived.has(key));
    for (const key of matches) used.add(key);
    if (matches.length > 0) listed.push({ ...finding, waived: true });
    else {
      counts.set(finding.code, (counts.get(finding.code) ?? 0) + 1);
      if (finding.severity === "error" || (counts.get(finding.code) as number) <= MOST_WARNINGS) listed.push(finding);
    }
  }
  for (const [code, count] of counts) {
    if (count > MOST_WARNINGS)
      listed.push({ code, severity: "warning", message: `${count - MOST_WARNINGS} more of this kind are not listed.` });
  }
  // The search for traps ends at the first that is not waived.
  const hasOpenTrap = listed.some(({ code, waived }) => code === "softlock" && !waived);
  for (const { code, at } of isComplete ? waive.filter((waiver) => !used.has(keyOf(waiver))) : []) {
    if (code === "softlock" && hasOpenTrap) continue;
    listed.push({
      code: "unused-waiver",
      severity: "warning",
      message: `The waiver for ${code} matches no finding.`,
      ...(at && { at: { x: at.x, y: at.y } }),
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
    tuning: Tuning = USUAL_TUNING,
  ) {
    this.run = new Run(task.query.limits ?? {}, began);
    this.checker = new Checker(task, expect, task.query.verdictOnly === true, tuning, this.run.meter);
    this.work = this.checker.run();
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
    const { status, softlock, undone, isSolving } = this.checker;
    const { best, states, bytes } = this.run.meter;
    const solution = this.checker.solution ?? (isSolving && best ? toRoute(this.task, best.cells) : undefined);
    const findings = applyWaivers(this.checker.findings, this.expect, undone.size === 0);
    const isDecided = !undone.has("verdict") && !undone.has("other-traps") && !undone.has("expectations");
    return {
      status,
      passed: isDecided && findings.every(({ severity, waived }) => severity !== "error" || waived),
      ...(solution && { solution }),
      ...(softlock && { softlock }),
      findings,
      undone: [...undone],
      ...(limit && { limit }),
      stats: { kernel: "regions", states, ms: this.run.ms, bytes },
    };
  }
}
