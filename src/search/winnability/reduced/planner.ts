/**
 * Looks for a win where hooks change the level, best first and by novelty. Of the choices that wait, it takes one that
 * has been met least often among states with the same outlook. So it moves one block through all its places before it
 * tries two together, and does not drown in a part of the game that is lost already.
 *
 * Exact because it skips only states that are proved lost, and gives up only when no choice is left.
 */
import type { PackedState } from "../../../game/state.js";
import { allocate } from "../../graph/arrays.js";
import { mix } from "../../graph/hash-index.js";
import { Heap } from "../../graph/heap.js";
import { IntList } from "../../graph/int-list.js";
import type { Meter, Work } from "../../scheduler/meter.js";
import type { Outlook } from "./outlook.js";
import type { Winnability } from "./winnability.js";

/** The words of a lead: a choice that waits, and the lead by which its state was met. */
const STATE = 0;
const INDEX = 1;
const BEFORE = 2;
const NO_LEAD = -1;

/** Whether a search makes for a win or for a loss. */
const TOWARD = 1;
const AWAY = -1;

/** An outlook is kept in these parts of 1. */
const GRAIN = 256;
const MOST_WORK = 2 ** 30;
const MOST_COUNT = 255;
/** One turn in so many goes to the best outlook, however often its choice was met. */
const GREEDY_TURNS = 4;
/** What each earlier meeting of a choice adds to its key, among the novel leads and among the greedy ones. */
const STALE = 1e6;
const STALE_IF_GREEDY = 0.01;
/** Ties go to the older lead, which has fewer choices behind it. */
const YOUTH = 2 ** -40;

export class Planner {
  /** By state: its outlook plus 1, and the last search that met it. */
  private readonly outlooks: IntList;
  private readonly visits: IntList;
  private readonly met: IntList;
  private readonly leads: IntList;
  private readonly novel: Heap;
  private readonly greedy: Heap;
  /** By a hash of an outlook and a choice: the last search that met them, and how often. A clash only changes the order. */
  private counts: Int32Array;
  private round = 0;
  private readonly scratch: PackedState;

  constructor(
    private readonly wins: Winnability,
    private readonly outlook: Outlook,
    private readonly meter: Meter,
  ) {
    this.outlooks = new IntList(meter);
    this.visits = new IntList(meter);
    this.met = new IntList(meter);
    this.leads = new IntList(meter);
    this.novel = new Heap(meter);
    this.greedy = new Heap(meter);
    this.counts = allocate(Int32Array, 1024, meter);
    this.scratch = wins.graph.regions.model.first();
  }

  /** Undefined once the meter's effort passes `giveUpAt`. */
  *canWin(first: number, giveUpAt: number): Work<boolean | undefined> {
    const { wins, met, leads } = this;
    const last = yield* this.search(first, TOWARD, giveUpAt);
    if (last === undefined) return undefined;
    for (let lead = last; lead !== NO_LEAD; lead = leads.values[lead + BEFORE]) {
      wins.noteAlive(leads.values[lead + STATE], leads.values[lead + INDEX]);
    }
    for (let index = 0; last === NO_LEAD && index < met.length; index++) wins.noteDead(met.values[index]);
    return last !== NO_LEAD;
  }

  /** The indexes of some choices after which the game is known to be lost. Empty if it finds none. */
  *findLoss(first: number, giveUpAt: number): Work<number[]> {
    const line: number[] = [];
    const last = (yield* this.search(first, AWAY, giveUpAt)) ?? NO_LEAD;
    for (let lead = last; lead !== NO_LEAD; lead = this.leads.values[lead + BEFORE])
      line.push(this.leads.values[lead + INDEX]);
    return line.reverse();
  }

  /** Returns the lead into a state that is alive, or with `AWAY` into one that is lost. */
  private *search(first: number, heading: number, giveUpAt: number): Work<number | undefined> {
    const { wins, meter, leads, novel, greedy } = this;
    this.round++;
    this.met.length = 0;
    leads.length = 0;
    novel.size = 0;
    greedy.size = 0;
    if (this.workLeft(first) < Infinity) this.open(first, NO_LEAD, heading);
    for (let turn = 0; novel.size > 0 && greedy.size > 0; turn++) {
      const lead = (turn % GREEDY_TURNS === 1 ? greedy : novel).pop();
      const from = leads.values[lead + STATE];
      const index = leads.values[lead + INDEX];
      const next = wins.graph.peek(from, index) ?? (yield* wins.graph.follow(from, index));
      const isNew = !wins.graph.isWinning(next) && this.visits.get(next) !== this.round;
      const fate = wins.fateOf(next);
      const isLost = fate === false || (isNew && fate === undefined && this.workLeft(next, from) === Infinity);
      if (heading === TOWARD ? fate === true : isLost) return lead;
      if (isNew && !isLost) this.open(next, lead, heading);
      meter.effort += 16;
      if (meter.effort > giveUpAt) return undefined;
      if (meter.isDue() || meter.allowance(1) === 0) yield;
    }
    return NO_LEAD;
  }

  /** Infinity if the state is lost. */
  private workLeft(id: number, before = id): number {
    const { wins, outlooks } = this;
    const { graph } = wins;
    // Along a corridor of cells that crumble there is nothing to decide.
    if (outlooks.get(id) === 0 && graph.countChoices(id) === 1) outlooks.set(id, outlooks.get(before));
    if (outlooks.get(id) === 0) {
      const work = this.outlook.judge(graph.load(id, this.scratch), graph.closure.options.banned);
      outlooks.set(id, work === Infinity ? -1 : 1 + Math.min(MOST_WORK, work * GRAIN));
      if (work === Infinity) wins.noteDead(id);
    }
    return outlooks.values[id] < 0 ? Infinity : (outlooks.values[id] - 1) / GRAIN;
  }

  private open(id: number, before: number, heading: number): void {
    const { leads, round } = this;
    const { graph } = this.wins;
    const work = this.workLeft(id);
    this.visits.set(id, round);
    this.met.push(id);
    if (leads.length > this.counts.length * 2 && this.counts.length < 2 ** 21)
      this.counts = allocate(Int32Array, this.counts.length * 8, this.meter);
    const { counts } = this;
    const stamp = (round % 2 ** 22) << 8;
    for (let index = 0; index < graph.countChoices(id); index++) {
      const slot = mix(mix(0x2545f491, Math.floor(work)), graph.choiceAt(id, index)) & (counts.length - 1);
      const count = (counts[slot] & ~MOST_COUNT) === stamp ? counts[slot] & MOST_COUNT : 0;
      counts[slot] = stamp + Math.min(MOST_COUNT, count + 1);
      const lead = leads.push(id);
      leads.push(index);
      leads.push(before);
      const key = work * heading + lead * YOUTH;
      this.novel.push(count * STALE + key, lead);
      this.greedy.push(key + count * STALE_IF_GREEDY, lead);
    }
    this.meter.effort += graph.countChoices(id) * 8;
  }
}
