/** Instances of the WebAssembly module. Each search borrows its own, so interleaved searches share nothing. */
import type { Board } from "../../level/board.js";
import { type Meter, OutOfMemory } from "../meter.js";
import { BINARY } from "./binary.generated.js";

type Call<Result = void> = (...parameters: number[]) => Result;

/** See `assembly/` for the parameters. */
interface Exports {
  memory: WebAssembly.Memory;
  heapStart: Call<number>;
  packBlocks: Call;
  beginWave: Call;
  advance: Call<number>;
  detours: Call<number>;
  entryCount: Call<number>;
  loggedCells: Call<number>;
  traceRoute: Call;
  isNarrow: Call<number>;
  unpackCorridors: Call;
  beginCorridors: Call;
  advanceCorridors: Call<number>;
  corridorDistance: Call<number>;
  corridorQueued: Call<number>;
  traceCorridors: Call;
  padCells: Call;
  walkFrom: Call;
  traceWalk: Call;
}

const PAGE = 65_536;
/** Addresses stay positive 32-bit integers. */
const MOST_BYTES = 2 ** 31 - PAGE;
/** WebAssembly memory never shrinks, so an instance that has grown past this is not kept. */
const KEEP_BYTES = 96 * 2 ** 20;

let compiled: WebAssembly.Module | null | undefined;
const idle: Machine[] = [];

/** False where WebAssembly or its SIMD is missing, or a content security policy forbids it. */
export function hasWasm(): boolean {
  if (compiled === undefined) {
    try {
      compiled = new WebAssembly.Module(Uint8Array.from(atob(BINARY), (character) => character.charCodeAt(0)));
    } catch {
      compiled = null;
    }
  }
  return compiled !== null;
}

export function fitsInWasm(bytes: number, meter: Meter): boolean {
  return bytes < MOST_BYTES / 2 && meter.canAfford(bytes) && hasWasm();
}

export function alignUp(address: number): number {
  return Math.ceil(address / 64) * 64;
}

export class Machine {
  readonly exports = new WebAssembly.Instance(compiled as WebAssembly.Module).exports as unknown as Exports;
  /** The first free address. */
  readonly base = this.exports.heapStart();
  bytes = new Uint8Array(this.exports.memory.buffer);
  words = new Int32Array(this.exports.memory.buffer);
  private reserved = 0;

  /** `hasWasm` must be true. */
  static borrow(): Machine {
    const machine = idle.pop() ?? new Machine();
    machine.reserved = 0;
    return machine;
  }

  release(): void {
    if (this.bytes.length <= KEEP_BYTES && idle.length < 2) idle.push(this);
  }

  /** Makes every address below `end` usable. `bytes` and `words` may be replaced. */
  require(end: number, meter: Meter): void {
    if (end > this.reserved) {
      meter.reserve(end - this.reserved);
      this.reserved = end;
    }
    if (end <= this.bytes.length) return;
    if (end > MOST_BYTES) throw new OutOfMemory();
    const { memory } = this.exports;
    // Growing is slow, and pages that are never touched cost nothing.
    const wanted = Math.min(MOST_BYTES, Math.max(end, this.bytes.length * 1.5));
    try {
      memory.grow(Math.ceil((wanted - this.bytes.length) / PAGE));
    } catch {
      throw new OutOfMemory();
    }
    this.bytes = new Uint8Array(memory.buffer);
    this.words = new Int32Array(memory.buffer);
  }

  /**
   * Copies the board to `cellsAt` with ids below 128, and writes to `setsAt` one 16-byte set of ids for each of the
   * `wanted` kinds. The module reads up to 16 bytes past the cells.
   */
  loadCells(board: Board, kinds: readonly number[], wanted: readonly number[], cellsAt: number, setsAt: number): void {
    const { bytes } = this;
    const { cells } = board;
    const direct = cells instanceof Uint8Array && (board.usedIds.at(-1) as number) < 128;
    if (direct) bytes.set(cells, cellsAt);
    else for (let cell = 0; cell < cells.length; cell++) bytes[cellsAt + cell] = kinds[cells[cell]];
    bytes.fill(0, setsAt, setsAt + wanted.length * 16);
    for (const id of direct ? board.usedIds : wanted) {
      const set = wanted.indexOf(direct ? kinds[id] : id);
      if (set >= 0) bytes[setsAt + set * 16 + (id & 15)] |= 1 << (id >> 4);
    }
  }
}
