/** Lets pieces of work take turns, or end early, under one set of limits. */
import { Meter, OutOfMemory, type Work } from "./meter.js";

/** Work with a meter of its own, whose states and memory count against another's limits. */
export class Strand<Result> {
  readonly meter: Meter;
  /** Set once it has ended. */
  ending: { value: Result } | "out of memory" | undefined;
  private readonly work: Work<Result>;
  /** The bytes that it has borrowed from the main meter, and will give back. */
  private loan = 0;

  /** With a `keeper`, it works on that meter, and what it allocates outlives it. */
  constructor(
    private readonly main: Meter,
    begin: (meter: Meter) => Work<Result>,
    private readonly keeper?: Meter,
  ) {
    this.meter = keeper ?? new Meter(0);
    this.work = begin(this.meter);
  }

  /** What it returned, if it has. */
  get value(): Result | undefined {
    return typeof this.ending === "object" ? this.ending.value : undefined;
  }

  /** Works up to its next pause, within a part of the memory limit, and returns `ending`. */
  step(memory = 1): Strand<Result>["ending"] {
    const { main, meter } = this;
    const { states, used } = meter;
    meter.byteLimit = Math.min(meter.used + main.spare, main.byteLimit * memory);
    meter.pauseAt = states + main.pauseAt - main.states;
    try {
      const step = this.work.next();
      if (step.done) this.ending = { value: step.value };
    } catch (error) {
      if (!(error instanceof OutOfMemory)) throw error;
      this.ending = "out of memory";
    }
    main.states += meter.states - states;
    main.lent += meter.used - used;
    if (this.keeper === undefined) this.loan += meter.used - used;
    meter.effort++;
    return this.ending;
  }

  close(): void {
    this.work.return(undefined as Result);
  }

  /** Closes it, and gives its memory back. */
  release(): void {
    this.close();
    this.main.lent -= this.loan;
    this.loan = 0;
  }
}

/** Undefined if the meter's effort passes `giveUpAt` first. */
export function* giveUpAfter<Result>(giveUpAt: number, work: Work<Result>, meter: Meter): Work<Result | undefined> {
  try {
    for (; ; yield) {
      const step = work.next();
      if (step.done) return step.value;
      if (meter.effort > giveUpAt) return undefined;
    }
  } finally {
    work.return(undefined as Result);
  }
}

const SPRINT_RATE = 1 / 12;

export interface Turn {
  readonly strand: Strand<unknown>;
  /** Its effort for each unit of a strand whose share is 1, and the effort that it has before any counts. */
  readonly share?: number;
  readonly headStart?: number;
  /** So much of its effort counts only in part, for a strand that either ends soon or not at all. */
  readonly sprint?: number;
  /** The part of the memory limit that it may take while another strand runs. */
  readonly memory?: number;
  /** Once this holds, it gets no more turns. */
  readonly until?: () => boolean;
}

/**
 * Gives each turn to the strand that is furthest behind its share, until all have ended or `isOver`. Their efforts count
 * on the meter. It closes none, and one that runs out of memory only ends.
 */
export function* takeTurns(turns: readonly Turn[], meter: Meter, isOver: () => boolean = () => false): Work<void> {
  let running = turns.map((turn) => ({ share: 1, memory: 1, sprint: 0, ...turn, spent: -(turn.headStart ?? 0) }));
  for (let isFirst = true; ; isFirst = false) {
    running = running.filter(({ strand, until }) => strand.ending === undefined && !until?.());
    if (running.length === 0 || isOver()) return;
    if (!isFirst) yield;
    const next = running.reduce((best, other) => (other.spent / other.share < best.spent / best.share ? other : best));
    const { strand } = next;
    const { effort } = strand.meter;
    strand.step(running.length > 1 ? next.memory : 1);
    next.spent += (strand.meter.effort - effort) * (effort < next.sprint ? SPRINT_RATE : 1);
    meter.effort += strand.meter.effort - effort;
    if (strand.ending === "out of memory") strand.release();
  }
}

/** As `takeTurns`, for strands that end with it. It runs out of memory if one of them did, and it is not over. */
export function* race(turns: readonly Turn[], meter: Meter, isOver: () => boolean): Work<void> {
  try {
    yield* takeTurns(turns, meter, isOver);
    if (!isOver() && turns.some(({ strand }) => strand.ending === "out of memory")) throw new OutOfMemory();
  } finally {
    for (const { strand } of turns) strand.release();
  }
}
