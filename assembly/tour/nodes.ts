// The points of interest of a key maze, and its *errands*: the dead ends that hold keys and no exit.
//
// An errand is *due* when a wanted key is left in it, and the keys for its doors are held or are wanted ones inside. A
// walker at its root must go in. Only a route that ends inside may pass it by; the state then remembers that errand as
// its *ending*, and may enter it once the rest is done.
//
// Why it is exact. Any later round trip into a due errand can be moved to this moment: it costs the same, its doors
// open, and having its keys sooner never hurts. So some best route obeys the rule at every root that it passes. An
// ending only ever narrows, so a bound that counts on it holds for all that follows.

const MOST_NODES = 255;
/** Any further dead ends are no errands. */
export const MOST_ERRANDS = 129;

// A node. The caller writes the first four fields. Node 0 is the start.
export const PLACE = 0;
export const IS_EXIT = 4;
export const SETS = 8;
export const NEEDS = 16;
export const FIRST_EDGE = 24;
export const LAST_EDGE = 28;
export const RANK = 32;
export const FIRST_ERRAND = 36;
/** The keys of the innermost errand that it lies in, or all ones. */
export const AROUND = 40;
const NODE = 48;

// An errand: the keys in it, the keys to bring along, its run of ranks, and the next one at the same root.
export const INSIDE = 0;
export const TO_BRING = 8;
export const FROM_RANK = 16;
export const TO_RANK = 20;
export const NEXT_ERRAND = 24;
const ROOT_PLACE = 28;

// A frame of the depth-first search.
const FRAME_PLACE = 0;
const FRAME_WAYS = 4;
const FRAME_LOW = 8;
const FRAME_MET = 12;
const FRAME = 16;

const UNSEEN_STOP = 3;

const nodes = memory.data(256 * NODE, 16);
const errands = memory.data((MOST_ERRANDS + 1) * 32, 16);
const met = memory.data(256);
export let nodeCount = 0;
export let errandCount = 0;
let metCount = 0;
/** The goal names the first so many keys. The others only open doors, and each may lie in several places. */
export let wantedCount = 0;
export let wantedKeys: u64 = 0;
export let allKeys: u64 = 0;

export function setKeys(wanted: i32, all: i32): void {
  wantedCount = wanted;
  wantedKeys = wanted === 0 ? 0 : <u64>-1 >> (64 - wanted);
  allKeys = <u64>-1 >> (64 - all);
}

export function nodeAt(node: i32): usize {
  return nodes + node * NODE;
}

/** Errands are numbered from 1. */
export function errandAt(errand: i32): usize {
  return errands + errand * 32;
}

function openSides(cell: usize, pitch: i32): i32 {
  const upDown = <i32>load<u8>(cell - pitch) | ((<i32>load<u8>(cell + pitch)) << 1);
  return upDown | ((<i32>load<u8>(cell - 1)) << 2) | ((<i32>load<u8>(cell + 1)) << 3);
}

/** Notes the dead end whose nodes are the last ones met, or walls it up if no route needs it. */
function closeBranch(grid: usize, frame: usize, fromRank: i32, toRank: i32): void {
  const firstMet = load<i32>(frame, FRAME_MET);
  let inside: u64 = 0;
  let needs: u64 = 0;
  for (let index = firstMet; index < metCount; index++) {
    const node = nodeAt(load<u8>(met + index));
    if (load<i32>(node, IS_EXIT) !== 0) return;
    inside |= load<u64>(node, SETS);
    needs |= load<u64>(node, NEEDS);
  }
  if (inside === 0) {
    metCount = firstMet;
    store<u8>(grid + load<i32>(frame, FRAME_PLACE), 0);
    return;
  }
  // Of nested dead ends with the same keys, the outermost replaces the others.
  if (errandCount === 0 || load<u64>(errandAt(errandCount), INSIDE) !== inside) {
    if (errandCount === MOST_ERRANDS) return;
    errandCount++;
  }
  const errand = errandAt(errandCount);
  store<u64>(errand, inside, INSIDE);
  store<u64>(errand, needs & ~(inside & wantedKeys), TO_BRING);
  store<i32>(errand, fromRank, FROM_RANK);
  store<i32>(errand, toRank, TO_RANK);
  store<i32>(errand, load<i32>(frame - FRAME, FRAME_PLACE), ROOT_PLACE);
}

/** `ranks` holds 0 for a cell not yet seen, or the complement of its node. */
function explore(grid: usize, pitch: i32, ranks: usize, stack: usize): void {
  let frame = stack - FRAME;
  let count = 0;
  let next = load<i32>(nodeAt(0), PLACE);
  for (;;) {
    const known = load<i32>(ranks + next * 4);
    if (known > 0) store<i32>(frame, min(known, load<i32>(frame, FRAME_LOW)), FRAME_LOW);
    else {
      frame += FRAME;
      store<i32>(ranks + next * 4, ++count);
      store<i32>(frame, next, FRAME_PLACE);
      store<i32>(frame, count, FRAME_LOW);
      store<i32>(frame, metCount, FRAME_MET);
      if (known < 0) store<u8>(met + metCount++, ~known);
      // The way back is left out, which spares a mispredicted turn of the loop for each cell.
      const back = frame === stack ? 0 : load<i32>(frame - FRAME, FRAME_PLACE) - next;
      const wayBack =
        i32(back === -pitch) | (i32(back === pitch) << 1) | (i32(back === -1) << 2) | (i32(back === 1) << 3);
      store<i32>(frame, inline.always(openSides(grid + next, pitch)) & ~wayBack, FRAME_WAYS);
    }
    while (load<i32>(frame, FRAME_WAYS) === 0) {
      if (frame === stack) return;
      const low = load<i32>(frame, FRAME_LOW);
      const parent = frame - FRAME;
      if (low >= load<i32>(ranks + load<i32>(parent, FRAME_PLACE) * 4)) {
        closeBranch(grid, frame, load<i32>(ranks + load<i32>(frame, FRAME_PLACE) * 4), count + 1);
      }
      store<i32>(parent, min(low, load<i32>(parent, FRAME_LOW)), FRAME_LOW);
      frame = parent;
    }
    const ways = load<i32>(frame, FRAME_WAYS);
    const way = ctz(ways);
    store<i32>(frame, ways & (ways - 1), FRAME_WAYS);
    next = load<i32>(frame, FRAME_PLACE) + ((way & 1) * 2 - 1) * select<i32>(pitch, 1, way < 2);
  }
}

function nodeOn(place: i32): i32 {
  for (let node = 0; node < nodeCount; node++) if (load<i32>(nodeAt(node), PLACE) === place) return node;
  if (nodeCount === MOST_NODES) return -1;
  memory.fill(nodeAt(nodeCount), 0, NODE);
  store<i32>(nodeAt(nodeCount), place, PLACE);
  return nodeCount++;
}

export function holds(errand: i32, rank: i32): bool {
  const first = load<i32>(errandAt(errand), FROM_RANK);
  return <u32>(rank - first) < <u32>(load<i32>(errandAt(errand), TO_RANK) - first);
}

/** Inner errands are listed first. 0 stands for the whole maze. */
export function innermostAround(rank: i32, firstErrand: i32): i32 {
  for (let errand = firstErrand; errand <= errandCount; errand++) if (holds(errand, rank)) return errand;
  return 0;
}

function keysAround(rank: i32): u64 {
  const errand = innermostAround(rank, 1);
  return errand === 0 ? <u64>-1 : load<u64>(errandAt(errand), INSIDE);
}

/**
 * Finds the errands of a padded grid, adds a node at each root, and marks the nodes as stops. `ranks` has a word for
 * each place, and holds each node's number at its place afterwards. `stack` has 16 bytes for each, or is 0 if no errands are
 * wanted. Returns the number of nodes.
 */
export function findErrands(count: i32, grid: usize, pitch: i32, places: i32, ranks: usize, stack: usize): i32 {
  nodeCount = count;
  errandCount = metCount = 0;
  memory.fill(ranks, 0, places * 4);
  for (let node = 0; node < count; node++) {
    const place = load<i32>(nodeAt(node), PLACE);
    store<u8>(grid + place, 1);
    store<i32>(ranks + place * 4, stack === 0 ? 1 : ~node);
    store<i32>(nodeAt(node), 0, FIRST_ERRAND);
  }
  if (stack !== 0) explore(grid, pitch, ranks, stack);
  for (let errand = errandCount; errand > 0; errand--) {
    const root = nodeOn(load<i32>(errandAt(errand), ROOT_PLACE));
    if (root < 0) continue;
    store<i32>(errandAt(errand), load<i32>(nodeAt(root), FIRST_ERRAND), NEXT_ERRAND);
    store<i32>(nodeAt(root), errand, FIRST_ERRAND);
  }
  for (let node = 0; node < nodeCount; node++) {
    const place = load<i32>(nodeAt(node), PLACE);
    store<i32>(nodeAt(node), load<i32>(ranks + place * 4), RANK);
    store<u64>(nodeAt(node), keysAround(load<i32>(ranks + place * 4)), AROUND);
    store<i32>(ranks + place * 4, node);
    store<u8>(grid + place, load<u8>(grid + place) * UNSEEN_STOP);
  }
  return nodeCount;
}
