/** Has the provers take turns at the verdict, and weighs what each has proved. Where they differ, the direct one stands. */

import { type Moves, toRoute } from "../game/route.js";
import { rulesOf } from "../game/rule-set.js";
import type { Task } from "../game/task.js";
import { pointLabel } from "../level/phrases.js";
import type { ProverName, Route } from "../level/types.js";
import { type Meter, OutOfMemory, type Work } from "../search/scheduler/meter.js";
import { Strand, type Turn, takeTurns } from "../search/scheduler/turns.js";
import { confirmTrap, proveDirectly } from "../search/winnability/direct/prover.js";
import { Proof, Refutation, type Trap } from "../search/winnability/proof.js";
import { FURTHER_EFFORT, type Provers } from "./provers.js";
import type { ReducedProver } from "./reduced.js";
import type { Finding } from "./types.js";

/** Confirming a verdict gives way to what is still unknown. */
const CONFIRMING_SHARE = 0.25;
/** Where the direct prover is asked for alone, it gets so many times the usual further effort. */
const SOLE_PROVER_FACTOR = 5;
/** Under `verdictOnly`, where it has answered first, it gets so much of that to find a shortest trap. */
const BRIEF_FACTOR = 0.1;

export class Verdict {
  private readonly direct: Proof;
  private readonly reduced: Proof;
  private readonly directStrand: Strand<void> | undefined;
  private readonly routes = new WeakMap<Moves, Route>();
  private confirming: Strand<void> | undefined;
  /** Whether a route of the reduced prover's did not do what it said, or a search with shortcuts missed a known win. */
  private isRefuted = false;

  constructor(
    private readonly task: Task,
    private readonly provers: Provers,
    private readonly meter: Meter,
  ) {
    this.direct = new Proof(provers.waived);
    this.reduced = new Proof(provers.waived);
    if (provers.hasDirect) this.directStrand = new Strand(meter, (own) => proveDirectly(task, this.direct, own));
  }

  /** Each is played only once. */
  routeOf(moves: Moves): Route {
    const route = this.routes.get(moves) ?? toRoute(this.task, moves);
    this.routes.set(moves, route);
    return route;
  }

  get isDisputed(): boolean {
    const { direct, reduced } = this;
    if (this.isRefuted) return true;
    if (direct.win !== undefined && reduced.win !== undefined && (direct.win === "none") !== (reduced.win === "none"))
      return true;
    if (reduced.isDecided && reduced.win !== "none") {
      const isMissed = (cell: number): boolean => reduced.passes && !reduced.traps.has(cell);
      if ([...direct.traps.keys()].some(isMissed)) return true;
    }
    return (
      direct.fatalCells !== undefined && [...reduced.traps.keys()].some((cell) => !direct.fatalCells?.includes(cell))
    );
  }

  /** The proof that says most. */
  get proof(): Proof {
    const { direct, reduced } = this;
    if (direct.fatalCells !== undefined || this.isDisputed) return direct;
    const rankOf = (proof: Proof): number =>
      +proof.isDecided + +(proof.verdict !== undefined) + +(proof.win !== undefined);
    return rankOf(direct) > rankOf(reduced) ? direct : reduced;
  }

  /** A prover counts only if it has also decided whether the level passes. */
  get provedBy(): ProverName[] {
    const { direct, reduced, proof } = this;
    const isLosable = direct.verdict === "softlock" && !proof.passes;
    const byDirect = direct.isDecided || isLosable || (proof === direct && direct.verdict !== undefined);
    const byReduced = !this.isDisputed && (reduced.isDecided || (proof === reduced && reduced.verdict !== undefined));
    return [...(byDirect ? ["direct" as const] : []), ...(byReduced ? ["reduced" as const] : [])];
  }

  /** The trap to show. */
  get trap(): Trap | undefined {
    const { direct, reduced, proof } = this;
    if (proof.verdict !== "softlock") return undefined;
    if (direct.isShortest || this.isDisputed || !direct.isDecided || !reduced.isDecided) return proof.trap;
    const traps = [direct.trap, reduced.trap] as Trap[];
    return traps[1].actions.length < traps[0].actions.length ? traps[1] : traps[0];
  }

  get findings(): Finding[] {
    const { task, trap, proof } = this;
    const { waived } = this.provers;
    const others = trap ? [...proof.traps.values()].filter(({ cell }) => waived.has(cell) && cell !== trap.cell) : [];
    const findings = [...others, ...(trap ? [trap] : [])].map((each) => describeTrap(task, each, this.routeOf(each)));
    if (!this.isDisputed) return findings;
    const cause = rulesOf(task.board).isBuiltIn
      ? "This is a fault in Latchpath"
      : "Try the promises of your rules with testRule. If they hold, this is a fault in Latchpath";
    const message = `The two provers disagree, and the direct one's verdict stands. ${cause}: please report it, with the level.`;
    return [...findings, { code: "provers-disagree", severity: "warning", message }];
  }

  /** Until one prover has decided. After a dispute only the direct one counts. */
  *find(): Work<void> {
    const { provers, meter, direct, reduced } = this;
    if (this.isDisputed) provers.reduced = undefined;
    const strand = provers.reduced?.strandFor((prover) => this.proveReduced(prover), meter);
    try {
      yield* takeTurns(provers.turnsOf(strand, this.directStrand), meter, () => this.proof.isDecided);
    } finally {
      strand?.release();
    }
    if (!this.proof.isDecided) throw new OutOfMemory();
    if (this.isDisputed) provers.reduced = undefined;
    provers.leader = direct.isDecided && !reduced.isDecided ? "direct" : provers.reduced ? "reduced" : "direct";
  }

  private *proveReduced(prover: ReducedProver): Work<void> {
    try {
      yield* prover.prove(this.reduced);
    } catch (error) {
      if (!(error instanceof Refutation)) throw error;
      this.refute(error);
    }
  }

  /** The searches for routes share the reduced prover's shortcuts, so a fault in either leaves only the direct one. */
  refute(refutation: Refutation): void {
    if (!this.provers.hasDirect) throw refutation;
    this.isRefuted = true;
  }

  /** The direct prover's further work: to confirm the other's verdict, and to find every fatal cell and a shortest trap. */
  furtherTurns(): Turn[] {
    const { directStrand, provers, task } = this;
    if (directStrand === undefined || (task.query.verdictOnly && provers.leader === "reduced")) return [];
    const usualFactor = task.query.verdictOnly ? BRIEF_FACTOR : 1;
    const effort = FURTHER_EFFORT.value * (task.query.prover === "direct" ? SOLE_PROVER_FACTOR : usualFactor);
    const doneAt = directStrand.meter.effort + effort;
    const share = provers.leader === "reduced" ? CONFIRMING_SHARE : 1;
    const turns: Turn[] = [
      { strand: directStrand, share, memory: 0.5, until: () => directStrand.meter.effort >= doneAt },
    ];
    const { trap, passes } = this.reduced;
    if (trap === undefined || passes || this.isDisputed) return turns;
    const strand = new Strand(this.meter, (own) => this.confirm(trap, own));
    const until = (): boolean => this.direct.isDecided || strand.meter.effort >= effort * CONFIRMING_SHARE;
    this.confirming = strand;
    return [...turns, { strand, share, memory: 0.25, until }];
  }

  /** The reduced prover's routes are only hints. Its win was replayed, and the direct prover plays on from its trap. */
  private *confirm(trap: Trap, meter: Meter): Work<void> {
    const isLost = yield* confirmTrap(this.task, trap.actions, meter);
    this.isRefuted ||= !isLost;
    this.direct.win ??= this.reduced.win;
    this.direct.hasLostState ||= isLost;
  }

  /** Unless the direct prover has a shortest trap, or finds one meanwhile. */
  *shortenTrap(meter: Meter): Work<void> {
    const { reduced, direct } = this;
    const prover = this.provers.reduced;
    if (prover === undefined || !reduced.isDecided || reduced.trap === undefined) return;
    const strand = prover.strandFor(() => prover.shorten(reduced), meter);
    try {
      yield* takeTurns([{ strand }], meter, () => direct.isShortest);
    } finally {
      strand.release();
    }
  }

  close(): void {
    this.confirming?.close();
    this.directStrand?.close();
  }
}

function describeTrap({ board }: Task, trap: Trap, route: Route): Finding {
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
  const move = `Move ${route.moves}, ${route.actions.at(-1) === "wait" ? "a wait at" : "into"} ${pointLabel(at)}`;
  return {
    code: "softlock",
    severity: "error",
    message: `${move}, ${deed}. After it the level can no longer be won.`,
    at,
  };
}
