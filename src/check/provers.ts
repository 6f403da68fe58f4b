/** The provers that a query allows, and how they take turns at one question. */

import { HOOKS } from "../game/rule-set.js";
import { withTaboo } from "../game/taboo.js";
import type { Taboo, Task } from "../game/task.js";
import type { ProverName } from "../level/types.js";
import { type Meter, OutOfMemory, type Work } from "../search/scheduler/meter.js";
import { threshold } from "../search/scheduler/threshold.js";
import { Strand, type Turn, takeTurns } from "../search/scheduler/turns.js";
import { reachDirectly, winDirectly } from "../search/winnability/direct/prover.js";
import { ReducedProver } from "./reduced.js";

/** Most levels are decided within this effort, and so much more for each cell, and pay nothing for the second prover. */
const HEAD_START = threshold("head start of the leading prover", 1_000_000, [-1e9, 0]);
const HEAD_START_A_CELL = 100;
/** What the direct prover gets once the answer is known: about a second. */
export const FURTHER_EFFORT = threshold("further effort of the direct prover", 25_000_000, [0, 3000]);

/** The effort within which the direct prover decides most of the levels that suit it. */
const SPRINT = 6_000_000;
/** The closures hold every setting of so many switches, and take further ones as choices. */
const FEW_SWITCHES = 4;

/** The direct prover's pace beside the reduced one, by which of them is likely to answer first. */
function directPaceOn({ board }: Task): Pick<Turn, "share" | "sprint"> {
  const specs = board.usedTiles.map(({ spec }) => spec);
  // Blocks that lie about make diagrams huge.
  if (specs.some(({ block }) => block)) return { share: 0.05 };
  // Closures gain little where time passes, or where the order of harmless things matters.
  const switches = new Set(specs.flatMap(({ toggles }) => toggles ?? []));
  const hasManySwitches = switches.size > FEW_SWITCHES && specs.some(({ forbids }) => forbids);
  if (board.settings.features & HOOKS || hasManySwitches) return { share: 3 };
  const hasOrder = specs.some(({ becomes, toll, forbids }) => becomes ?? toll ?? forbids);
  return { share: 0.25, sprint: hasOrder ? SPRINT : 0 };
}

export class Provers {
  /** Undefined if the query leaves it out, or the direct prover has contradicted it. */
  reduced: ReducedProver | undefined;
  readonly hasDirect: boolean;
  /** The one that reached the verdict first. */
  leader: ProverName = "reduced";

  constructor(
    private readonly task: Task,
    readonly waived: ReadonlySet<number>,
  ) {
    const { prover } = task.query;
    this.reduced = prover === "direct" ? undefined : new ReducedProver(task, waived);
    this.hasDirect = prover !== "reduced";
  }

  turnsOf(reduced: Strand<unknown> | undefined, direct: Strand<unknown> | undefined): Turn[] {
    const { board } = this.task;
    const headStart = HEAD_START.value + Math.sign(HEAD_START.value) * board.size * HEAD_START_A_CELL;
    const pace = this.leader === "reduced" ? directPaceOn(this.task) : { headStart };
    const turns: Turn[] = [];
    if (reduced) turns.push({ strand: reduced, headStart: this.leader === "reduced" ? headStart : 0 });
    if (direct) turns.push({ strand: direct, ...pace, memory: 0.5 });
    return turns;
  }

  /**
   * Whether the level can be won under a taboo. Undefined if that takes more than `effort`. With `isVital`, the direct
   * prover gets further effort to confirm the other's answer, and its own stands.
   */
  *winsUnder(taboo: Taboo, effort: number, isVital: boolean, meter: Meter): Work<boolean | undefined> {
    const { task } = this;
    const winsDirectly = function* (own: Meter): Work<boolean> {
      return (yield* winDirectly(withTaboo(withoutItem(task, taboo), taboo), own)) !== "none";
    };
    const winsReduced = (reduced: ReducedProver): Work<boolean> => reduced.winsUnder(withoutItem(task, taboo), taboo);
    return yield* this.ask(winsReduced, winsDirectly, effort, isVital ? FURTHER_EFFORT.value : 0, meter);
  }

  /**
   * By cell: 1 if some game enters it, if need be past a win. Undefined if that takes more than `effort`. Without
   * `countsWalls` it may leave out walls and locks that stand in large patches.
   */
  findReach(countsWalls: boolean, effort: number, meter: Meter): Work<Uint8Array | undefined> {
    const reachReduced = (reduced: ReducedProver): Work<Uint8Array> => reduced.findReach(countsWalls);
    return this.ask(reachReduced, (own) => reachDirectly(this.task, own), effort, 0, meter);
  }

  private *ask<Answer>(
    askReduced: (reduced: ReducedProver) => Work<Answer>,
    askDirect: (meter: Meter) => Work<Answer>,
    effort: number,
    furtherEffort: number,
    meter: Meter,
  ): Work<Answer | undefined> {
    const reduced = this.reduced?.strandFor(askReduced, meter);
    const direct = this.hasDirect ? new Strand(meter, askDirect) : undefined;
    const answer = (): Answer | undefined => direct?.value ?? reduced?.value;
    const giveUpAt = meter.effort + effort;
    const turns = this.turnsOf(reduced, direct);
    try {
      yield* takeTurns(turns, meter, () => answer() !== undefined || meter.effort > giveUpAt);
      const confirmedAt = meter.effort + furtherEffort;
      if (direct !== undefined && answer() !== undefined)
        yield* takeTurns([{ strand: direct }], meter, () => meter.effort >= confirmedAt);
      if (answer() === undefined && turns.every(({ strand }) => strand.ending !== undefined)) throw new OutOfMemory();
      return answer();
    } finally {
      for (const { strand } of turns) strand.release();
    }
  }
}

/** A walker who may not receive an item does not start with it either. */
function withoutItem(task: Task, taboo: Taboo): Task {
  return "item" in taboo ? { ...task, progress: task.progress.without(taboo.item) } : task;
}
