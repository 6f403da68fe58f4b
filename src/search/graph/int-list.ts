import type { Meter } from "../scheduler/meter.js";
import { allocate, grown } from "./arrays.js";

/** A list of integers whose memory the meter counts. Places that were never set hold 0. */
export class IntList {
  length = 0;
  values: Int32Array;

  constructor(private readonly meter: Meter) {
    this.values = allocate(Int32Array, 16, meter);
  }

  /** Returns the index. */
  push(value: number): number {
    if (this.length === this.values.length) this.values = grown(this.values, 256, this.meter);
    this.values[this.length] = value;
    return this.length++;
  }

  pop(): number {
    return this.values[--this.length];
  }

  get(index: number): number {
    return index < this.values.length ? this.values[index] : 0;
  }

  set(index: number, value: number): void {
    if (index >= this.values.length) this.values = grown(this.values, Math.max(256, index + 1), this.meter);
    this.values[index] = value;
  }
}
