/** Reads contest input as tokens, with any whitespace between them. Every error names the token and its place. */
import { LevelError } from "../index.js";
import { show } from "../level/phrases.js";
import { checkCellCount } from "../level/size-limits.js";
import { placeIn } from "../level/text.js";

/** A longer repeat could overflow the stack of a regular expression. */
export const LONGEST_MATCH = 50_000;

export class Tokens {
  private readonly pattern: RegExp;
  private last = { text: "", offset: 0 };

  constructor(
    private readonly text: string,
    pattern = /\S+/g,
  ) {
    this.pattern = new RegExp(pattern);
  }

  /** The next token, which is left to be read. */
  peek(): string | undefined {
    const { lastIndex } = this.pattern;
    const match = this.pattern.exec(this.text);
    this.pattern.lastIndex = lastIndex;
    return match?.[0];
  }

  /** Reads the next token if it is this one. */
  skip(token: string): boolean {
    return this.peek() === token && this.next(token) === token;
  }

  expect(token: string): void {
    if (this.next(`"${token}"`) !== token) throw this.fault(`"${token}"`);
  }

  /** A token of some symbols, in quotes or not. */
  word(what: string, symbols: string): string {
    const word = this.next(what).replace(/^(["'])(.*)\1$/, "$2");
    if (!new RegExp(`^[${symbols}]+$`).test(word)) throw this.fault(`only the symbols ${symbols} in ${what}`);
    return word;
  }

  character(what: string, symbols: string): string {
    const word = this.word(what, symbols);
    if (word.length > 1) throw this.fault(`one character for ${what}`);
    return word;
  }

  /** One row of a grid whose size is not given. `above` are the rows so far. */
  row(above: readonly string[], symbols: string): string {
    const what = `row ${above.length + 1}`;
    const row = this.word(what, symbols);
    if (row.length !== (above[0] ?? row).length)
      throw this.fault(`${above[0].length} cells in ${what}, not ${row.length}`);
    checkCellCount(row.length, above.length + 1);
    return row;
  }

  /** How often a character stands in what is left to read. */
  countAhead(character: string): number {
    let count = 0;
    for (
      let at = this.text.indexOf(character, this.pattern.lastIndex);
      at >= 0;
      at = this.text.indexOf(character, at + 1)
    )
      count++;
    return count;
  }

  /** Reads past what a sticky pattern matches here, and gives its first group. It is much quicker than token by token. */
  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.pattern.lastIndex;
    const match = pattern.exec(this.text);
    if (match !== null) this.pattern.lastIndex = pattern.lastIndex;
    return match?.[1];
  }

  private next(what: string): string {
    const match = this.pattern.exec(this.text);
    if (match === null)
      throw new LevelError("syntax", `The input ends where ${what} should follow. Supply the whole input.`);
    this.last = { text: match[0], offset: match.index };
    return match[0];
  }

  /** An error about the token that was read last. */
  fault(expected: string): LevelError {
    const { text, offset } = this.last;
    return new LevelError("syntax", `Unexpected ${show(text)} at ${placeIn(this.text, offset)}. Expected ${expected}.`);
  }

  integer(what: string, least: number, most = Number.MAX_SAFE_INTEGER): number {
    const token = this.next(what);
    const value = /^-?\d+$/.test(token) ? Number(token) : Number.NaN;
    if (value >= least && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    throw this.fault(`${what}, a whole number ${range}`);
  }

  /** The number of rows, then of columns. */
  size(): { height: number; width: number } {
    const height = this.integer("the number of rows", 1);
    const width = this.integer("the number of columns", 1);
    checkCellCount(width, height);
    return { height, width };
  }

  sizeWidthFirst(): { height: number; width: number } {
    const width = this.integer("the number of columns", 1);
    const height = this.integer("the number of rows", 1);
    checkCellCount(width, height);
    return { height, width };
  }

  /** Rows of one character a cell, written together or with blanks between. `symbols` is a regular expression class. */
  rows({ height, width }: { height: number; width: number }, symbols: string): string[] {
    checkCellCount(width, height);
    const together = new RegExp(`\\s*([${symbols}]{${width}})(?!\\S)`, "y");
    const apart = new RegExp(`((?:\\s+[${symbols}](?!\\S)){${width}})`, "y");
    const isShort = width <= LONGEST_MATCH;
    return Array.from({ length: height }, (_, y) => {
      const row = isShort ? (this.take(together) ?? this.take(apart)?.split(/\s+/).join("")) : undefined;
      return row ?? this.rowOfTokens(width, symbols, `row ${y + 1} of ${height}`);
    });
  }

  private rowOfTokens(width: number, symbols: string, what: string): string {
    const stranger = new RegExp(`[^${symbols}]`);
    const parts: string[] = [];
    for (let length = 0; length < width; ) {
      const token = this.next(what);
      const found = stranger.exec(token);
      if (found !== null) {
        this.last = { text: found[0], offset: this.last.offset + found.index };
        throw this.fault(`only the symbols ${symbols} in ${what}`);
      }
      if (token.length !== 1 && (token.length !== width || length > 0))
        throw this.fault(`${width} cells in ${what}, not ${length + token.length}`);
      parts.push(token);
      length += token.length;
    }
    return parts.join("");
  }

  end(): void {
    const match = this.pattern.exec(this.text);
    if (match === null) return;
    this.last = { text: match[0], offset: match.index };
    throw this.fault("the end of the input; check the sizes that it begins with");
  }
}
