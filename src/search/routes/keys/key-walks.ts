/** The direct walks between points of interest: those that cross no third one. Measured in WebAssembly, on demand. */
import type { Board } from "../../../level/board.js";
import type { Meter } from "../../scheduler/meter.js";
import { OPEN, type Passability } from "../../task/passability.js";
import { alignUp, fitsInWasm, Machine, paddedBytes, placeOf } from "../machine.js";

/** Cell values that `assembly/walks.ts` reads. */
const BLOCKED = 0;
const UNSEEN_STOP = 3;
export const NO_WALK = 0x1fffffff;

export function keyWalksFit(board: Board, nodeCount: number, meter: Meter): boolean {
  return fitsInWasm(paddedBytes(board) * (nodeCount + 6) * 1.25, meter);
}

export class KeyWalks {
  /** `distances[from * count + to]`, known once either end has been measured. */
  readonly distances: number[];
  /** For each measured node, the nodes that it has a walk to. */
  private readonly neighbours: number[][];
  /** For each node, the grid that its search left behind, or 0. */
  private readonly grids: number[];
  /** Nodes in the order in which they were measured. */
  private readonly order: number[] = [];
  private readonly machine = Machine.borrow();
  private readonly places: number[];
  private readonly found: number;
  private readonly blank: number;
  private readonly queue: number;
  private top: number;

  /** Node 0 is the start. It is no stop, so walks may cross it. */
  constructor(
    private readonly board: Board,
    passability: Passability,
    cells: readonly number[],
    private readonly meter: Meter,
  ) {
    const { machine } = this;
    this.places = cells.map((cell) => placeOf(board, cell));
    this.distances = new Array(cells.length ** 2).fill(NO_WALK);
    this.neighbours = cells.map(() => []);
    this.grids = cells.map(() => 0);
    this.found = machine.base + 64;
    this.blank = alignUp(this.found + (cells.length + 1) * 8);
    this.queue = this.blank + paddedBytes(board);
    this.top = this.queue + paddedBytes(board) * 4;
    machine.require(this.top, meter);
    machine.loadCells(board, passability.kinds, [OPEN], this.queue, machine.base);
    machine.bytes.fill(BLOCKED, this.blank, this.queue);
    machine.exports.padCells(this.queue, board.width, board.height, machine.base, this.blank);
    for (const place of this.places.slice(1)) machine.bytes[this.blank + place] = UNSEEN_STOP;
  }

  release(): void {
    this.machine.release();
  }

  isMeasured(node: number): boolean {
    return this.grids[node] !== 0;
  }

  neighboursOf(node: number): readonly number[] {
    return this.neighbours[node];
  }

  /** Walks are the same both ways, so a search may stop once it has met every node that is not yet measured. */
  measure(node: number): void {
    const { machine, places, distances, found, board } = this;
    const count = places.length;
    const grid = this.top;
    this.grids[node] = grid;
    if (this.order.push(node) === count) return;
    this.top += paddedBytes(board);
    machine.require(this.top, this.meter);
    machine.bytes.copyWithin(grid, this.blank, this.queue);
    for (const done of this.order) if (done !== 0) machine.bytes[grid + places[done]] = BLOCKED;
    machine.exports.walkFrom(grid, board.width + 1, places[node], count - this.order.length, this.queue, found);
    const { words } = machine;
    for (let index = 1; index <= words[found / 4]; index++) {
      const other = places.indexOf(words[found / 4 + index * 2], 1);
      distances[node * count + other] = distances[other * count + node] = words[found / 4 + index * 2 + 1];
      this.neighbours[node].push(other);
      if (node !== 0) this.neighbours[other].push(node);
    }
    this.meter.states += words[found / 4 + 1];
  }

  /** The cells of a route that goes from node to node by direct walks. They are copied, as the next search gets the machine. */
  trace(nodes: readonly number[], cost: number): Int32Array {
    const { machine, places, top } = this;
    machine.require(top + (cost + 1) * 4, this.meter);
    let output = top;
    for (let index = 1; index < nodes.length; index++) {
      const from = nodes[index - 1];
      const to = nodes[index];
      const distance = this.distances[from * places.length + to];
      const fromFirst = !this.isMeasured(to) || this.order.indexOf(from) < this.order.indexOf(to);
      const pitch = this.board.width + 1;
      if (fromFirst)
        machine.exports.traceWalk(this.grids[from], pitch, places[to], distance, output + distance * 4, -4);
      else machine.exports.traceWalk(this.grids[to], pitch, places[from], distance, output, 4);
      output += distance * 4;
    }
    return machine.words.slice(top / 4, top / 4 + cost + 1);
  }
}
