/** Seeded random numbers that are the same on every machine. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) ^ Math.floor(seed / 2 ** 32);
  }

  /** From 0 up to 1. */
  next(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    const remixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((remixed ^ (remixed >>> 16)) >>> 0) / 2 ** 32;
  }

  /** Both ends included. */
  int(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  chance(odds: number): boolean {
    return this.next() < odds;
  }

  pick<Choice>(choices: ArrayLike<Choice>): Choice {
    return choices[this.int(0, choices.length - 1)];
  }

  some<Choice>(choices: readonly Choice[], odds = 0.5): Choice[] {
    return choices.filter(() => this.chance(odds));
  }

  shuffled<Member>(members: readonly Member[]): Member[] {
    const left = [...members];
    return members.map(() => left.splice(this.int(0, left.length - 1), 1)[0]);
  }

  times<Made>(least: number, most: number, make: (index: number) => Made): Made[] {
    return Array.from({ length: this.int(least, most) }, (_, index) => make(index));
  }
}
