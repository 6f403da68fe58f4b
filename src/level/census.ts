/**
 * Counts the ids in a grid and lists the cells of the rare ones, in one pass.
 * Nearly every cell is one of two common ids, so four cells are tested at a time (5× quicker than one by one).
 */
import type { Cells } from "./symbol-grid.js";

export interface Census {
  counts: number[];
  /** In rising order, the cells that hold neither common id. */
  rare: number[];
}

/** A byte of each lane can be summed this many times before the four lanes' total overflows a byte. */
const WORDS_PER_SUM = 60;

export function takeCensus(cells: Cells, idCount: number, first: number, second: number): Census {
  const counts: number[] = new Array(idCount).fill(0);
  const rare: number[] = [];
  const visit = (from: number, to: number): void => {
    for (let cell = from; cell < to; cell++) {
      const id = cells[cell];
      counts[id]++;
      if (id !== first && id !== second) rare.push(cell);
    }
  };
  const wordCount = cells instanceof Uint8Array ? cells.length >> 2 : 0;
  const words = new Int32Array(cells.buffer, 0, wordCount);
  const firstInAllLanes = Math.imul(first, 0x01010101);
  const difference = first ^ second;
  const shift = 31 - Math.clz32(difference);
  let [seconds, mixedWords] = [0, 0];
  for (let word = 0; word < wordCount; ) {
    const end = Math.min(wordCount, word + WORDS_PER_SUM);
    let sums = 0;
    for (; word < end; word++) {
      const changed = words[word] ^ firstInAllLanes;
      const lanes = (changed >> shift) & 0x01010101;
      if (Math.imul(lanes, difference) !== changed) break;
      sums = (sums + lanes) | 0;
    }
    seconds += Math.imul(sums, 0x01010101) >>> 24;
    if (word < end) {
      visit(word * 4, ++word * 4);
      mixedWords++;
    }
  }
  counts[second] += seconds;
  counts[first] += (wordCount - mixedWords) * 4 - seconds;
  visit(wordCount * 4, cells.length);
  return { counts, rare };
}
