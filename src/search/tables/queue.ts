import type { Meter } from "../meter.js";
import { allocate } from "./arrays.js";
import { Heap } from "./heap.js";

/** Hands out integers in order of their keys. */
export interface Queue {
  size: number;
  readonly least: number;
  push(key: number, value: number): void;
  pop(): number;
}

/** For keys that never fall from one push to the next, as in a search whose moves all cost the same. */
class Fifo implements Queue {
  size = 0;
  private head = 0;
  private keys: Float64Array;
  private values: Int32Array;

  constructor(private readonly meter: Meter) {
    this.keys = allocate(Float64Array, 256, meter);
    this.values = allocate(Int32Array, 256, meter);
  }

  get least(): number {
    return this.keys[this.head];
  }

  push(key: number, value: number): void {
    if (this.size === this.keys.length) this.grow();
    const index = (this.head + this.size++) & (this.keys.length - 1);
    this.keys[index] = key;
    this.values[index] = value;
  }

  pop(): number {
    const value = this.values[this.head];
    this.head = (this.head + 1) & (this.keys.length - 1);
    this.size--;
    return value;
  }

  /** Two copies of a full ring hold its elements in order from `head` on. */
  private grow(): void {
    const { keys, values, size, meter } = this;
    this.keys = allocate(Float64Array, size * 2, meter);
    this.values = allocate(Int32Array, size * 2, meter);
    for (const offset of [0, size]) {
      this.keys.set(keys, offset);
      this.values.set(values, offset);
    }
  }
}

export function createQueue(isUniform: boolean, meter: Meter): Queue {
  return isUniform ? new Fifo(meter) : new Heap(meter);
}
