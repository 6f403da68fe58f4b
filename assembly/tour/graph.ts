// The direct walks between the nodes of a key maze, and the cheapest ways along them for a walker with some keys.
import { traceWalk, walkFrom } from "../walks";
import * as nodes from "./nodes";
import { errandAt, nodeAt, nodeCount, wantedKeys } from "./nodes";

export const FAR = 0x7fffff;
const FORBIDDEN = -1;

/** After `spread`, by node: its cost times 256 plus the node before it, and the errand in which the route must end. */
const reach = memory.data(256 * 4, 16);
const endings = memory.data(256);
/** After `spread`: the keys that it stopped at, as nodes. */
export const stops = memory.data(256);
/** A ring of the nodes that wait for their turn, and by node whether it is one. */
const open = memory.data(256);
const isOpen = memory.data(256, 16);
const found = memory.data(257 * 8, 8);
/** By node: how many were measured before it, or 255. */
const turns = memory.data(256);

let blank: usize = 0;
let gridSize = 0;
let pitch = 0;
let nodeNumbers: usize = 0;
let queue: usize = 0;
let lengths: usize = 0;
let edges: usize = 0;
let grids: usize = 0;
let measuredCount = 0;
export let hasExits = false;
/** Whether the nodes form nearly a tree. */
export let hasFewLoops = false;

export function costTo(node: i32): i32 {
  return load<i32>(reach + node * 4) >> 8;
}

function nodeBefore(node: i32): i32 {
  return load<u8>(reach + node * 4);
}

export function endingAt(node: i32): i32 {
  return load<u8>(endings + node);
}

/** `memoryStart` has 8 bytes for each pair of nodes, and then a grid for each node. */
export function beginGraph(
  grid: usize,
  size: i32,
  rowSize: i32,
  numbers: usize,
  spare: usize,
  memoryStart: usize,
): void {
  blank = grid;
  gridSize = size;
  pitch = rowSize;
  nodeNumbers = numbers;
  queue = spare;
  lengths = memoryStart;
  edges = lengths + nodeCount * nodeCount * 4;
  grids = edges + nodeCount * nodeCount * 4;
  memory.fill(lengths, 0, nodeCount * nodeCount * 4);
  memory.fill(turns, 255, nodeCount);
  measuredCount = 0;
}

/** Call it once at most for a node. Walks are the same both ways, so a measured node is walled up. Returns the cells seen. */
export function measureNode(node: i32): i32 {
  const place = load<i32>(nodeAt(node), nodes.PLACE);
  store<u8>(turns + node, measuredCount++);
  if (measuredCount === nodeCount || load<u8>(blank + place) === 0 || load<i32>(nodeAt(node), nodes.RANK) < 0) return 0;
  const grid = grids + node * gridSize;
  store<u8>(blank + place, 0);
  memory.copy(grid, blank, gridSize);
  walkFrom(grid, pitch, place, nodeCount - measuredCount, queue, found);
  for (let index = load<i32>(found); index > 0; index--) {
    const other = load<i32>(nodeNumbers + load<i32>(found + index * 8) * 4);
    const length = load<i32>(found + index * 8, 4);
    store<i32>(lengths + (node * nodeCount + other) * 4, length);
    store<i32>(lengths + (other * nodeCount + node) * 4, length);
  }
  return load<i32>(found, 4);
}

/** No way without a loop is longer, since it takes at most two of the walks from each node. */
export function boundOfWays(): f64 {
  let sum: f64 = 0;
  for (let node = 0; node < nodeCount; node++) {
    let longest = 0;
    for (let other = node + 1; other < nodeCount; other++) longest = max(longest, lengthBetween(node, other));
    sum += <f64>longest * 2;
  }
  return sum;
}

/** Lists the edges, each a length times 256 plus a node. One is left out if a way past no door is no longer. */
export function linkNodes(): void {
  let end = edges;
  hasExits = false;
  for (let node = 0; node < nodeCount; node++) {
    if (load<i32>(nodeAt(node), nodes.IS_EXIT) !== 0) hasExits = true;
    store<usize>(nodeAt(node), end, nodes.FIRST_EDGE);
    for (let other = 0; other < nodeCount; other++) {
      const length = load<i32>(lengths + (node * nodeCount + other) * 4);
      store<i32>(end, (length << 8) | other);
      end += i32(length !== 0) * 4;
    }
    store<usize>(nodeAt(node), end, nodes.LAST_EDGE);
  }
  for (let node = 0; node < nodeCount; node++) {
    const first = load<usize>(nodeAt(node), nodes.FIRST_EDGE);
    const last = load<usize>(nodeAt(node), nodes.LAST_EDGE);
    if (last - first <= 12) continue;
    spread(node, 0, 0, -1);
    let kept = first;
    for (let edge = first; edge < last; edge += 4) {
      const packed = load<i32>(edge);
      store<i32>(kept, packed);
      kept += i32(nodeBefore(packed & 255) === node) * 4;
    }
    store<usize>(nodeAt(node), kept, nodes.LAST_EDGE);
    end -= last - kept;
  }
  hasFewLoops = <i32>(end - edges) / 4 < nodeCount * 3;
}

/** The ending after a walk from a root to a node of some rank, or `FORBIDDEN`. */
function pass(firstErrand: i32, rank: i32, endingBefore: i32, held: u64, missing: u64): i32 {
  let ending = endingBefore;
  for (let id = firstErrand; id !== 0; id = load<i32>(errandAt(id), nodes.NEXT_ERRAND)) {
    const errand = errandAt(id);
    const inside = load<u64>(errand, nodes.INSIDE) & wantedKeys;
    if (inline.always(nodes.holds(id, rank))) {
      return ending === id && (missing & wantedKeys & ~inside) !== 0 ? FORBIDDEN : ending;
    }
    if ((inside & missing) === 0 || (load<u64>(errand, nodes.TO_BRING) & ~held) !== 0) continue;
    if (hasExits || (ending !== 0 && (load<u64>(errandAt(ending), nodes.INSIDE) & inside) === 0)) return FORBIDDEN;
    // Of nested errands the inner one stays, since the bounds that a label inherits count on it.
    if (ending === 0 || (inside & ~load<u64>(errandAt(ending), nodes.INSIDE)) === 0) ending = id;
  }
  return ending;
}

/**
 * The cheapest ways from a node, through the doors that `held` opens and up to the keys that are `missing`. The rule of
 * errands applies unless `ending` is -1. Returns the number of stops. Nodes are taken in turn, and again after a cheaper
 * arrival, which in so small a graph is quicker than to sort them.
 */
export function spread(source: i32, held: u64, missing: u64, ending: i32): i32 {
  for (let node = 0; node < nodeCount; node += 4) v128.store(reach + node * 4, i32x4.splat((FAR << 8) | 255));
  for (let node = 0; node < nodeCount; node += 16) v128.store(isOpen + node, i32x4.splat(0));
  store<i32>(reach + source * 4, source);
  store<u8>(endings + source, max(ending, 0));
  store<u8>(open, source);
  // An emptied dead end leads nowhere, unless the walker is in it.
  const lures = ending < 0 ? <u64>-1 : missing | load<u64>(nodeAt(source), nodes.SETS);
  let stopCount = 0;
  for (let head = 0, tail = 1; head < tail; head++) {
    const node = <i32>load<u8>(open + (head & 255));
    const record = nodeAt(node);
    const base = load<i32>(reach + node * 4) & ~255;
    const endingHere = endingAt(node);
    store<u8>(isOpen + node, 0);
    const errand = ending < 0 ? 0 : load<i32>(record, nodes.FIRST_ERRAND);
    const last = load<usize>(record, nodes.LAST_EDGE);
    for (let edge = load<usize>(record, nodes.FIRST_EDGE); edge < last; edge += 4) {
      const other = <i32>load<u8>(edge);
      const total = base + (load<i32>(edge) & ~255);
      const known = load<i32>(reach + other * 4);
      const target = nodeAt(other);
      if (i32(total > known) | i32((load<u64>(target, nodes.AROUND) & lures) === 0)) continue;
      const next =
        errand === 0
          ? endingHere
          : inline.always(pass(errand, load<i32>(target, nodes.RANK), endingHere, held, missing));
      if (next === FORBIDDEN) continue;
      // On a tie the later arrival wins, so that `linkNodes` sees the way round.
      store<i32>(reach + other * 4, total | node);
      store<u8>(endings + other, next);
      const isStop = i32((load<u64>(target, nodes.SETS) & missing) !== 0);
      const isShut = i32((load<u64>(target, nodes.NEEDS) & ~held) !== 0);
      store<u8>(stops + stopCount, other);
      stopCount += i32(known >= FAR << 8) & isStop;
      const wasOpen = <i32>load<u8>(isOpen + other);
      const opens = i32(total < (known & ~255)) & ~(isStop | isShut | wasOpen);
      store<u8>(isOpen + other, wasOpen | opens);
      store<u8>(open + (tail & 255), other);
      tail += opens;
    }
  }
  return stopCount;
}

/** The keys that can be had without any of `withheld`. */
export function obtainable(withheld: u64): u64 {
  memory.fill(endings, 0, nodeCount);
  store<u8>(endings, 1);
  store<u8>(stops, 0);
  let held: u64 = 0;
  for (let waiting = 1, refused = 0; refused < waiting; ) {
    const record = nodeAt(load<u8>(stops + refused));
    if ((load<u64>(record, nodes.NEEDS) & ~(held & ~withheld)) !== 0) {
      refused++;
      continue;
    }
    store<u8>(stops + refused, load<u8>(stops + --waiting));
    if (load<u64>(record, nodes.SETS) !== 0) refused = 0;
    held |= load<u64>(record, nodes.SETS);
    const last = load<usize>(record, nodes.LAST_EDGE);
    for (let edge = load<usize>(record, nodes.FIRST_EDGE); edge < last; edge += 4) {
      const other = load<u8>(edge);
      store<u8>(stops + waiting, other);
      waiting += 1 - load<u8>(endings + other);
      store<u8>(endings + other, 1);
    }
  }
  return held;
}

function lengthBetween(node: i32, other: i32): i32 {
  return load<i32>(lengths + (node * nodeCount + other) * 4);
}

/** Writes the cells of a direct walk, both ends included. They are in the grid of the end that was measured first. */
export function traceBetween(from: i32, to: i32, output: usize): void {
  const length = lengthBetween(from, to);
  if (load<u8>(turns + from) < load<u8>(turns + to)) {
    traceWalk(grids + from * gridSize, pitch, load<i32>(nodeAt(to), nodes.PLACE), length, output + length * 4, -4);
  } else traceWalk(grids + to * gridSize, pitch, load<i32>(nodeAt(from), nodes.PLACE), length, output, 4);
}

/**
 * Writes the cells of the way that `spread` found to a node, both ends included, and returns the address of the last. It
 * is shorter than `costTo` if the rule of errands kept a cheaper arrival from going on.
 */
export function traceTo(target: i32, output: usize): usize {
  let last = output;
  for (let node = target; costTo(node) > 0; node = nodeBefore(node)) last += lengthBetween(node, nodeBefore(node)) * 4;
  for (let node = target, end = last; costTo(node) > 0; node = nodeBefore(node)) {
    end -= lengthBetween(node, nodeBefore(node)) * 4;
    traceBetween(nodeBefore(node), node, end);
  }
  return last;
}
