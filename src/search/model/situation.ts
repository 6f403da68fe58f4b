/** Everything but the walker's place, packed into words: counters and flags, then a sorted list of holes. */

/** A run of bits in one word. A flag is a counter that goes up to 1. */
export class Counter {
  word = 0;
  shift = 0;
  mask = 0;
  /** Whether some cell takes it away, by a price or a toggle. */
  falls = false;
  isForbidden = false;
  /** How many cells give or toggle it. */
  sourceCount = 0;

  /** Gains above `most` are lost. */
  constructor(
    public most: number,
    readonly initial = 0,
  ) {}

  read(words: Int32Array): number {
    return (words[this.word] >>> this.shift) & this.mask;
  }

  add(words: Int32Array, change: number): void {
    words[this.word] += change << this.shift;
  }

  write(words: Int32Array, value: number): void {
    this.add(words, value - this.read(words));
  }
}

/** Hands out bits. */
export class Layout {
  words = 0;
  private usedBits = 32;
  private readonly counters: Counter[] = [];

  place(counter: Counter, hasOwnWord = false): Counter {
    const bits = hasOwnWord ? 32 : 32 - Math.clz32(counter.most);
    if (this.usedBits + bits > 32 || this.words === 0) [this.words, this.usedBits] = [this.words + 1, 0];
    counter.word = this.words - 1;
    counter.shift = this.usedBits & 31;
    counter.mask = 2 ** Math.min(31, bits) - 1;
    this.usedBits += bits;
    if (counter.initial > 0) this.counters.push(counter);
    return counter;
  }

  first(): Situation {
    const situation = new Situation(this.words);
    for (const counter of this.counters) counter.write(situation.words, Math.min(counter.initial, counter.most));
    return situation;
  }
}

export class Situation {
  words: Int32Array;
  length: number;

  /** The holes begin at `fixed`. */
  constructor(readonly fixed: number) {
    this.words = new Int32Array(fixed + 8);
    this.length = fixed;
  }

  resize(length: number): void {
    this.length = length;
    if (length <= this.words.length) return;
    const old = this.words;
    this.words = new Int32Array(length * 2);
    this.words.set(old);
  }

  copyFrom({ words, length }: Situation): void {
    this.resize(length);
    for (let index = 0; index < length; index++) this.words[index] = words[index];
  }

  hasHole(cell: number): boolean {
    for (let index = this.fixed; index < this.length; index++) if (this.words[index] === cell) return true;
    return false;
  }

  addHole(cell: number): void {
    let index = this.length;
    this.resize(index + 1);
    for (; index > this.fixed && this.words[index - 1] > cell; index--) this.words[index] = this.words[index - 1];
    this.words[index] = cell;
  }

  removeHoleAt(index: number): void {
    this.length--;
    for (let at = index; at < this.length; at++) this.words[at] = this.words[at + 1];
  }
}
