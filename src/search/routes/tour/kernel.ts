/** Collects up to 64 keys behind doors. It drives `assembly/tour/`, whose `search.ts` says why it is exact. */

import { hasStopsAhead, type Task } from "../../../game/task.js";
import { Feature } from "../../../rules/index.js";
import type { Found, Meter, Work } from "../../scheduler/meter.js";
import { threshold } from "../../scheduler/threshold.js";
import { OPEN, type Passability } from "../../task/passability.js";
import type { Kernel, Searching } from "../kernel.js";
import { alignUp, fitsInWasm, Machine, paddedBytes, placeOf } from "../machine.js";
import { describeTour, type Tour } from "./describe.js";

/** Distances must fit the bound's lanes. */
const MOST_CELLS = 1_100_000;
/** The map is explored without a pause, which on a larger one could overrun a short time limit. */
const QUICK_CELLS = 300_000;
const DONE = 1;
const LACKS_LABELS = 2;
const LACKS_RECORDS = 3;
/** A power of two. */
const FIRST_LABELS = threshold("first room for the labels of a tour", 512, [4, 64]);
const LABEL_BYTES = 56;
const LABELS_PER_PAUSE = 512;
const NO_ROUTE = 2 ** 31 - 1;

class TourSearch {
  readonly machine = Machine.borrow();
  private top = this.machine.base + 64;

  constructor(
    private readonly task: Task,
    private readonly meter: Meter,
  ) {}

  private take(bytes: number): number {
    const address = this.top;
    this.top = alignUp(address + bytes);
    this.machine.require(this.top, this.meter);
    return address;
  }

  /** False if the maze cannot be won. */
  *prepare(passability: Passability, tour: Tour): Work<boolean> {
    const { machine, meter } = this;
    const { board } = this.task;
    const { exports } = machine;
    const size = paddedBytes(board);
    const pitch = board.width + 1;
    const grid = this.take(size);
    const ranks = this.take(size * 4);
    const stack = this.take(size * 16);
    machine.loadCells(board, passability.kinds, [OPEN], stack, machine.base);
    machine.bytes.fill(0, grid, ranks);
    exports.padCells(stack, board.width, board.height, machine.base, grid);
    for (const [node, { cell, isExit, key, needs }] of tour.nodes.entries()) {
      const at = exports.nodeAt(node) / 4;
      const { words } = machine;
      words.fill(0, at, at + 6);
      words[at] = placeOf(board, cell);
      words[at + 1] = +isExit;
      if (key >= 0) words[at + 2 + (key >> 5)] = 1 << key;
      for (const needed of needs) words[at + 4 + (needed >> 5)] |= 1 << needed;
    }
    const count = exports.findErrands(tour.nodes.length, grid, pitch, size, ranks, stack);
    exports.beginGraph(grid, size, pitch, ranks, stack, this.take(count * (count * 8 + size)));
    for (let node = 0; node < count; node++) {
      meter.effort += (exports.measureNode(node) >> 1) + (size >> 6);
      if (meter.isDue()) yield;
    }
    exports.linkNodes();
    return exports.prepareBound(tour.keyCount, this.take((count + tour.keyCount) * (tour.keyCount + 3) * 4)) !== 0;
  }

  *run(): Searching {
    const { meter } = this;
    const { exports } = this.machine;
    let capacity = FIRST_LABELS.value;
    let recordBytes = FIRST_LABELS.value * 32;
    exports.beginTour(this.take(capacity * LABEL_BYTES), capacity);
    for (let known = NO_ROUTE; ; ) {
      const before = exports.tourExpansions();
      const status = exports.advanceTour(meter.allowance(LABELS_PER_PAUSE));
      meter.states += exports.tourExpansions() - before;
      if (exports.tourBest() < known) meter.offer(this.route());
      known = exports.tourBest();
      if (status === DONE) return meter.best;
      meter.prove(exports.tourBound());
      if (status === LACKS_LABELS) {
        capacity *= 2;
        exports.growTour(this.take(capacity * LABEL_BYTES), capacity);
      } else if (status === LACKS_RECORDS) {
        recordBytes = Math.min(recordBytes * 2, 2 ** 23);
        exports.addRecords(this.take(recordBytes), this.top);
      }
      if (meter.states > 0 || meter.allowance(1) === 0) yield;
    }
  }

  private route(): Found {
    const { machine, top } = this;
    machine.require(top + (machine.exports.tourBest() + 1) * 4, this.meter);
    const cost = machine.exports.traceTour(top);
    return { cost, cells: machine.words.slice(top / 4, top / 4 + cost + 1) };
  }
}

function* search(task: Task, passability: Passability, tour: Tour, meter: Meter): Searching {
  meter.kernel = "tour-wasm";
  const searcher = new TourSearch(task, meter);
  try {
    return (yield* searcher.prepare(passability, tour)) ? yield* searcher.run() : undefined;
  } finally {
    searcher.machine.release();
  }
}

export const tourKernel: Kernel = {
  supports: Feature.start | Feature.exit | Feature.gives | Feature.needs,
  isStable: false,
  attempt(task, passability, meter) {
    const { board } = task;
    if (hasStopsAhead(task) || board.settings.moves !== 4 || board.size > MOST_CELLS || passability.exceptions.size > 0)
      return undefined;
    if (board.size > QUICK_CELLS && (task.query.limits?.ms ?? Infinity) < 1000) return undefined;
    const tour = describeTour(task, passability);
    const fits =
      tour !== undefined && fitsInWasm(paddedBytes(board) * (tour.nodes.length + tour.keyCount * 2 + 24), meter);
    return fits ? search(task, passability, tour, meter) : undefined;
  },
};
