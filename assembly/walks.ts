// Breadth-first search from one point of interest to the others that it reaches without crossing a third.
// The grid has one byte a cell and a solid border. The inner loop has no branch that depends on the map.
import { membersOf } from "./pack";

const UNSEEN = 1;
const STOP = 2;
// A visited cell keeps its distance modulo 3, plus 1, in these bits: enough to tell which neighbour is nearer.
const PHASE_SHIFT = 2;
// A stop passes nothing on, so its neighbours may be at any distance. It keeps its way back in these bits instead.
const WAY_SHIFT = 4;
const UP = 0;
const DOWN = 1;
const LEFT = 2;
const RIGHT = 3;

/** Copies cells into the zeroed `grid`, whose rows are `width + 1` long and begin after one solid row. */
export function padCells(cells: usize, width: i32, height: i32, openSet: usize, grid: usize): void {
  const lower = v128.load(openSet);
  const upper = v128.load(openSet, 16);
  for (let y = 0; y < height; y++) {
    const source = cells + y * width;
    const target = grid + (y + 1) * (width + 1);
    for (let x = 0; x < width; x += 16) {
      const open = inline.always(membersOf(v128.load(source + x), lower, upper));
      v128.store(target + x, v128.and(open, i8x16.splat(<i8>UNSEEN)));
    }
    v128.store(target + width, i64x2(0, 0));
  }
}

function visit(cell: usize, tail: usize): usize {
  const value = <u32>load<u8>(cell);
  store<u8>(cell, value & ~UNSEEN);
  store<usize>(tail, cell);
  return tail + (value & UNSEEN) * 4;
}

/** The side on which a cell at `distance` has a neighbour that is one nearer. */
function wayBack(cell: usize, pitch: usize, distance: i32): i32 {
  const nearer = (((distance + 2) % 3) + 1) << PHASE_SHIFT;
  const across = select<i32>(LEFT, RIGHT, <i32>load<u8>(cell - 1) === nearer);
  const notUp = select<i32>(DOWN, across, <i32>load<u8>(cell + pitch) === nearer);
  return select<i32>(UP, notUp, <i32>load<u8>(cell - pitch) === nearer);
}

/**
 * Searches `grid` in place, until it has met `wanted` stops or seen everything. Writes a place and a distance for each
 * stop to `found`, after two numbers: how many stops it met, and how many cells it visited.
 */
export function walkFrom(grid: usize, pitch: usize, start: usize, wanted: i32, queue: usize, found: usize): void {
  let head = queue;
  let tail = queue + 4;
  let layerEnd = tail;
  let distance = 0;
  let phase = 1 << PHASE_SHIFT;
  let count = 0;
  store<usize>(queue, grid + start);
  store<u8>(grid + start, 0);
  while (head < tail) {
    const cell = load<usize>(head);
    head += 4;
    if (load<u8>(cell) & STOP) {
      count++;
      store<u8>(cell, STOP | (wayBack(cell, pitch, distance) << WAY_SHIFT));
      store<usize>(found + count * 8, cell - grid);
      store<i32>(found + count * 8, distance, 4);
      if (count === wanted) break;
    } else {
      store<u8>(cell, phase);
      tail = inline.always(visit(cell - pitch, tail));
      tail = inline.always(visit(cell - 1, tail));
      tail = inline.always(visit(cell + 1, tail));
      tail = inline.always(visit(cell + pitch, tail));
    }
    const layerDone = head === layerEnd;
    layerEnd = select<usize>(tail, layerEnd, layerDone);
    distance += i32(layerDone);
    phase += i32(layerDone) << PHASE_SHIFT;
    phase = select<i32>(1 << PHASE_SHIFT, phase, phase === 4 << PHASE_SHIFT);
  }
  store<i32>(found, count);
  store<i32>(found, <i32>((head - queue) >> 2), 4);
}

/** Writes the `distance + 1` cells from a stop back to the start of a searched grid, `stride` bytes apart. */
export function traceWalk(grid: usize, pitch: i32, stop: i32, distance: i32, output: usize, stride: i32): void {
  let place = stop;
  let row = stop / pitch;
  let target = output;
  let way = <i32>load<u8>(grid + stop) >> WAY_SHIFT;
  for (let left = distance; ; left--) {
    store<i32>(target, place - pitch - row + 1);
    if (left === 0) return;
    target += stride;
    const sign = (way & 1) * 2 - 1;
    place += select<i32>(sign * pitch, sign, way < LEFT);
    row += select<i32>(sign, 0, way < LEFT);
    way = inline.always(wayBack(grid + place, pitch, left - 1));
  }
}
