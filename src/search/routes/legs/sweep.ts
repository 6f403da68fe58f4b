/**
 * Breadth-first search through a list of stops, in TypeScript. It serves where WebAssembly is forbidden, and where a
 * stop has many cells: one sweep then finds the cost of each.
 *
 * Preconditions: 4 moves that cost 1, terrain that does not change, and breaks only if there is a single leg.
 * Exact because cells are reached in order of cost, each cell of the stop before joining in when its own cost comes
 * up, and a later arrival is dropped only if it has broken no fewer walls.
 */
import type { Task } from "../../../game/task.js";
import { allocate, grown } from "../../graph/arrays.js";
import type { FoundCells, Meter, Work } from "../../scheduler/meter.js";
import { BREAKABLE, OPEN, type Passability } from "../../task/passability.js";
import type { Searching } from "../kernel.js";

/** A step of a route that outlives its leg. */
interface Link {
  cell: number;
  before: Link | undefined;
}

interface StopArrival {
  cost: number;
  link: Link;
}

/** A queue entry is a cell, the breaks left, and the entry before it or the complement of a source's index. */
const ENTRY = 3;
const LINK_BYTES = 48;

class Sweep {
  private queue: Int32Array;
  private tail = 0;
  /** For each cell, one more than the most breaks with which it was reached. */
  private readonly spare: Int32Array;

  constructor(
    private readonly task: Task,
    private readonly passability: Passability,
    private readonly meter: Meter,
    private readonly prove: (bound: number) => void,
  ) {
    this.queue = allocate(Int32Array, 256 * ENTRY, meter);
    this.spare = allocate(Int32Array, task.board.size, meter);
  }

  /** Finds the cheapest arrival at each target, or only at the nearest. Arrivals come in order of cost. */
  *leg(sources: StopArrival[], targets: Set<number>, breaks: number, nearestOnly: boolean): Work<StopArrival[]> {
    const { meter } = this;
    const arrivals: StopArrival[] = [];
    const links = new Map<number, Link>();
    let head = 0;
    let joined = 0;
    let allowed = meter.allowance(8192);
    for (let cost = 0; targets.size > 0 && (head < this.tail || joined < sources.length); cost++) {
      if (head === this.tail) cost = sources[joined].cost;
      for (; sources[joined]?.cost === cost; joined++) this.push(sources[joined].link.cell, breaks, ~joined);
      if (arrivals.length === 0) this.prove(cost);
      for (const end = this.tail; head < end; head += ENTRY) {
        if (targets.delete(this.queue[head])) {
          arrivals.push({ cost, link: this.linkOf(head, sources, links) });
          if (nearestOnly) return arrivals;
        }
        for (; allowed === 0; allowed = meter.allowance(8192)) yield;
        allowed--;
        meter.states++;
        this.expand(head);
      }
    }
    for (let entry = 0; entry < this.tail; entry += ENTRY) this.spare[this.queue[entry]] = 0;
    this.tail = 0;
    return arrivals;
  }

  private expand(entry: number): void {
    const { width, size } = this.task.board;
    const cell = this.queue[entry];
    const x = cell % width;
    if (cell >= width) this.step(entry, cell - width);
    if (cell + width < size) this.step(entry, cell + width);
    if (x > 0) this.step(entry, cell - 1);
    if (x + 1 < width) this.step(entry, cell + 1);
  }

  private step(entry: number, cell: number): void {
    const { kinds, exceptions } = this.passability;
    const kind = (exceptions.size > 0 ? exceptions.get(cell) : undefined) ?? kinds[this.task.board.cells[cell]];
    if (kind === OPEN || kind === BREAKABLE) this.push(cell, this.queue[entry + 1] - (kind === OPEN ? 0 : 1), entry);
  }

  private push(cell: number, breaks: number, before: number): void {
    if (breaks < this.spare[cell]) return;
    this.spare[cell] = breaks + 1;
    if (this.tail === this.queue.length) this.queue = grown(this.queue, 0, this.meter);
    this.queue[this.tail++] = cell;
    this.queue[this.tail++] = breaks;
    this.queue[this.tail++] = before;
  }

  /** Routes to several targets share their common part, so all of them together are no longer than the queue. */
  private linkOf(last: number, sources: StopArrival[], links: Map<number, Link>): Link {
    const { queue } = this;
    const missing: number[] = [];
    let entry = last;
    for (; queue[entry + 2] >= 0 && !links.has(entry); entry = queue[entry + 2]) missing.push(entry);
    this.meter.reserve(missing.length * LINK_BYTES);
    let link = links.get(entry) ?? sources[~queue[entry + 2]].link;
    for (const step of missing.reverse()) {
      link = { cell: queue[step], before: link };
      links.set(step, link);
    }
    return link;
  }
}

export function* sweepStops(
  task: Task,
  passability: Passability,
  stops: readonly (readonly number[])[],
  meter: Meter,
  prove: (bound: number) => void,
): Searching<FoundCells> {
  meter.kernel = "sweep";
  const sweep = new Sweep(task, passability, meter, prove);
  const breaks = Math.min(passability.breaksLeft, task.board.size);
  let arrivals: StopArrival[] = [{ cost: 0, link: { cell: task.start, before: undefined } }];
  for (const [index, stop] of stops.entries()) {
    arrivals = yield* sweep.leg(arrivals, new Set(stop), breaks, index === stops.length - 1);
    if (arrivals.length === 0) return undefined;
  }
  const cells: number[] = [];
  for (let link: Link | undefined = arrivals[0].link; link !== undefined; link = link.before) cells.push(link.cell);
  return { cost: arrivals[0].cost, cells: cells.reverse() };
}
