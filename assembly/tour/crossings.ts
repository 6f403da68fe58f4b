// A second bound for a key maze: how often the way into each errand still has to be walked.
//
//     c.B.a.@.A.b     The walker needs `a` from the left, then `b` from the right, and then `c` from the left again. So it
//                     walks the way to the left three times, where a spanning tree would count it once.
//
// An errand's *stem* is the way from its root to the nearest key or root inside. Stems do not overlap, and a walker goes
// the whole length of one between a key inside and a key outside. So it does that at each change of side in a chain of keys
// that must come in order, and once more if the route ends on the other side. In a tree the stems are the whole maze.
import { costTo, hasExits, spread } from "./graph";
import * as nodes from "./nodes";
import { allKeys, errandAt, errandCount, MOST_ERRANDS, nodeAt, nodeCount, wantedKeys } from "./nodes";

/** A longer chain counts as this long. */
const CHANGES = 16;
const NO_END = 1 << 29;

// A stem. It has two lists of keys, for a walker outside and for one inside. The nth has those across the stem that begin a
// chain with n further changes of side.
const FROM_OUTSIDE = 0;
const FROM_INSIDE = CHANGES * 8;
/** The wanted keys that lie in no inner errand. */
const OWN_KEYS = CHANGES * 16;
const LENGTH = OWN_KEYS + 8;
const OUTER = LENGTH + 4;
const STEM = OUTER + 4;

/** By errand, with 0 for the whole maze. */
const stems = memory.data((MOST_ERRANDS + 1) * STEM, 16);
/** By errand: the least that ending inside it adds. It is filled four at a time. */
const endings = memory.data((MOST_ERRANDS + 4) * 4, 16);

function stemOf(errand: i32): usize {
  return stems + errand * STEM;
}

function keysBefore(keys: u64, earlier: usize): u64 {
  let before: u64 = 0;
  for (let rest = keys; rest !== 0; rest &= rest - 1) before |= load<u64>(earlier + <i32>ctz(rest) * 8);
  return before;
}

function listChains(errand: i32, earlier: usize): void {
  const inside = load<u64>(errandAt(errand), nodes.INSIDE) & wantedKeys;
  let inward = inside;
  let outward = wantedKeys & ~inside;
  for (let at = 0; at < CHANGES * 8 && (inward | outward) !== 0; at += 8) {
    store<u64>(stemOf(errand) + at, inward, FROM_OUTSIDE);
    store<u64>(stemOf(errand) + at, outward, FROM_INSIDE);
    const beforeInward = keysBefore(inward, earlier);
    inward = inside & keysBefore(outward, earlier);
    outward = ~inside & beforeInward;
  }
}

/** `earlier` has, for each wanted key, those that must come before it. An errand whose root is no node keeps a length of 0. */
export function measureStems(earlier: usize): void {
  memory.fill(stems, 0, (errandCount + 1) * STEM);
  for (let errand = 1; errand <= errandCount; errand++) {
    listChains(errand, earlier);
    store<i32>(stemOf(errand), nodes.innermostAround(load<i32>(errandAt(errand), nodes.FROM_RANK), errand + 1), OUTER);
  }
  spread(0, allKeys, 0, -1);
  for (let node = 0; node < nodeCount; node++) {
    const own = stemOf(nodes.innermostAround(load<i32>(nodeAt(node), nodes.RANK), 1));
    store<u64>(own, load<u64>(own, OWN_KEYS) | (load<u64>(nodeAt(node), nodes.SETS) & wantedKeys), OWN_KEYS);
    let errand = load<i32>(nodeAt(node), nodes.FIRST_ERRAND);
    for (; errand !== 0; errand = load<i32>(errandAt(errand), nodes.NEXT_ERRAND))
      store<i32>(stemOf(errand), costToNearest(errand) - costTo(node), LENGTH);
  }
}

/** After `spread` from the start, which lies outside. */
function costToNearest(errand: i32): i32 {
  let least = i32.MAX_VALUE;
  for (let node = 0; node < nodeCount; node++) {
    const endsStem = load<u64>(nodeAt(node), nodes.SETS) !== 0 || load<i32>(nodeAt(node), nodes.FIRST_ERRAND) !== 0;
    if (endsStem && nodes.holds(errand, load<i32>(nodeAt(node), nodes.RANK))) least = min(least, costTo(node));
  }
  return least;
}

/** For a walker at the start or on a key. Unless there are exits, the route ends on a key of `mayBeLast`. */
export function countCrossings(node: i32, missing: u64, mayBeLast: u64): i32 {
  const rank = load<i32>(nodeAt(node), nodes.RANK);
  for (let errand = 0; errand <= errandCount; errand += 4) v128.store(endings + errand * 4, i32x4.splat(NO_END));
  let total = 0;
  for (let errand = 1; errand <= errandCount; errand++) {
    const stem = stemOf(errand);
    const isInside = i32(inline.always(nodes.holds(errand, rank)));
    const chains = stem + isInside * FROM_INSIDE;
    let crossings = 0;
    while (crossings < CHANGES && (load<u64>(chains + crossings * 8) & missing) !== 0) crossings++;
    const endsInside = (isInside ^ crossings) & 1;
    const length = load<i32>(stem, LENGTH);
    total += (crossings + endsInside) * length;
    const within = select<i32>(0, NO_END, (load<u64>(stem, OWN_KEYS) & mayBeLast) !== 0);
    const ending = min(within, load<i32>(endings + errand * 4)) + (1 - 2 * endsInside) * length;
    const outer = endings + load<i32>(stem, OUTER) * 4;
    store<i32>(outer, min(ending, load<i32>(outer)));
  }
  const mayEndOutside = (load<u64>(stemOf(0), OWN_KEYS) & mayBeLast) !== 0;
  return hasExits ? total : total + min(select<i32>(0, NO_END, mayEndOutside), load<i32>(endings));
}
