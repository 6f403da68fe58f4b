// A* on a graph whose nodes lie on a grid, guided by the straight line and by 16 landmarks, four at a time.
// `src/search/plain/subgoals.ts` says what the graph is. A successor that is no worse than the node just expanded goes
// on a stack and skips the heap. A cheaper arrival opens a node again, since rounding makes the estimates inconsistent.

// A node. The caller writes the first two fields.
const FIRST_EDGE = 0;
const POSITION = 4;
const RUN = 8;
const PARENT = 12;
/** Negated once it is expanded. */
const COST = 16;
const ESTIMATE = 24;
const NODE = 32;
const LANDMARK_ROW = 64;
const ENTRY = 16;
/** Sums of the same costs in another order differ in their last bits, which is no improvement. */
const CLEARLY_LESS: f64 = 1 - 1 / <f64>((<i64>1) << 48);

const goalRow = memory.data(LANDMARK_ROW, 16);

let nodes: usize = 0;
let edges: usize = 0;
let landmarks: usize = 0;
/** By node: the lengths of its walk to the goal plus 1, or 0. */
let finishes: usize = 0;
// The heap grows up from the start of their room, and the stack down from its end.
let heap: usize = 0;
let heapSize = 0;
let stack: usize = 0;
let stackEnd: usize = 0;
let straightCost: f64 = 0;
let diagonalCost: f64 = 0;
let costWeight: f64 = 0;
let slack: f64 = 0;
let run = 0;
let goalX = 0;
let goalY = 0;
let level: f64 = 0;
let bestCost: f64 = 0;
let bestNode = 0;
let expansions = 0;

/** An edge is a node and the lengths of a walk: straight moves, plus diagonal ones times 2¹⁶. */
export function setGraph(
  nodesAt: usize,
  edgesAt: usize,
  landmarksAt: usize,
  finishesAt: usize,
  heapAt: usize,
  end: usize,
): void {
  nodes = nodesAt;
  edges = edgesAt;
  landmarks = landmarksAt;
  finishes = finishesAt;
  heap = heapAt;
  stackEnd = end;
}

export function setCosts(straight: f64, diagonal: f64, weight: f64, rounding: f64): void {
  straightCost = straight;
  diagonalCost = diagonal;
  costWeight = weight;
  slack = rounding;
}

export function graphExpansions(): i32 {
  return expansions;
}

export function graphBound(): f64 {
  return level;
}

export function graphCost(): f64 {
  return bestCost;
}

function costOf(lengths: i32): f64 {
  return <f64>(lengths & 0xffff) * straightCost + <f64>(lengths >> 16) * diagonalCost;
}

function gapAt(row: usize, offset: usize): v128 {
  return f32x4.abs(f32x4.sub(v128.load(row + offset), v128.load(goalRow + offset)));
}

function estimateOf(node: i32): f64 {
  const row = landmarks + node * LANDMARK_ROW;
  let gaps = f32x4.pmax(f32x4.pmax(gapAt(row, 0), gapAt(row, 16)), f32x4.pmax(gapAt(row, 32), gapAt(row, 48)));
  gaps = f32x4.pmax(gaps, v128.shuffle<f32>(gaps, gaps, 2, 3, 0, 1));
  gaps = f32x4.pmax(gaps, v128.shuffle<f32>(gaps, gaps, 1, 0, 3, 2));
  const across = abs(<i32>load<u16>(nodes + node * NODE, POSITION) - goalX);
  const along = abs(<i32>load<u16>(nodes + node * NODE, POSITION + 2) - goalY);
  const crow = costOf(abs(across - along) | (min(across, along) << 16));
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(crow), f64x2.splat(<f64>f32x4.extract_lane(gaps, 0) - slack)), 0);
}

function arrive(node: i32, cost: f64, parent: i32): void {
  const at = nodes + node * NODE;
  if (load<i32>(at, RUN) !== run) {
    store<i32>(at, run, RUN);
    store<f64>(at, inline.always(estimateOf(node)), ESTIMATE);
  } else if (cost >= abs(load<f64>(at, COST)) * CLEARLY_LESS) return;
  store<f64>(at, cost, COST);
  store<i32>(at, parent, PARENT);
  const key = cost * costWeight + load<f64>(at, ESTIMATE);
  if (key <= level) {
    stack -= 4;
    store<i32>(stack, node);
    return;
  }
  let index = heapSize++;
  for (; index > 0 && load<f64>(heap + ((index - 1) >> 1) * ENTRY) > key; index = (index - 1) >> 1) {
    v128.store(heap + index * ENTRY, v128.load(heap + ((index - 1) >> 1) * ENTRY));
  }
  store<f64>(heap + index * ENTRY, key);
  store<i32>(heap + index * ENTRY, node, 8);
}

function pop(): i32 {
  const top = load<i32>(heap, 8);
  const last = heap + --heapSize * ENTRY;
  const key = load<f64>(last);
  let index = 0;
  for (let child = 1; child < heapSize; child = index * 2 + 1) {
    child += i32(load<f64>(heap + child * ENTRY, ENTRY) < load<f64>(heap + child * ENTRY));
    if (load<f64>(heap + child * ENTRY) >= key) break;
    v128.store(heap + index * ENTRY, v128.load(heap + child * ENTRY));
    index = child;
  }
  v128.store(heap + index * ENTRY, v128.load(last));
  return top;
}

/** Call `addFinish` next, and then `addStart`. `number` differs from that of every search before. */
export function beginGraphSearch(x: i32, y: i32, number: i32): void {
  run = number;
  goalX = x;
  goalY = y;
  heapSize = expansions = 0;
  stack = stackEnd;
  level = 0;
  bestCost = Infinity;
  memory.fill(goalRow, 0x7f, LANDMARK_ROW);
}

export function addFinish(node: i32, lengths: i32): void {
  const cost = f32x4.splat(<f32>costOf(lengths));
  store<i32>(finishes + node * 4, lengths + 1);
  for (let offset = 0; offset < LANDMARK_ROW; offset += 16) {
    const through = f32x4.add(v128.load(landmarks + node * LANDMARK_ROW + offset), cost);
    v128.store(goalRow + offset, f32x4.pmin(v128.load(goalRow + offset), through));
  }
}

export function addStart(node: i32, lengths: i32): void {
  arrive(node, costOf(lengths), -1);
}

/** Returns 0 to go on, 1 once the best route is known, 2 if there is none, and 3 if the heap is full. */
export function advanceGraph(count: i32): i32 {
  for (const pause = expansions + count; expansions < pause; ) {
    if (level >= bestCost * costWeight) return 1;
    let node: i32;
    if (stack < stackEnd) {
      node = load<i32>(stack);
      stack += 4;
    } else if (heapSize === 0) return bestCost < Infinity ? 1 : 2;
    else {
      level = load<f64>(heap);
      node = inline.always(pop());
    }
    const at = nodes + node * NODE;
    const cost = load<f64>(at, COST);
    if (cost < 0) continue;
    store<f64>(at, -cost, COST);
    expansions++;
    const finish = load<i32>(finishes + node * 4);
    if (finish !== 0 && cost + costOf(finish - 1) < bestCost) {
      bestCost = cost + costOf(finish - 1);
      bestNode = node;
    }
    const first = edges + load<i32>(at, FIRST_EDGE) * 4;
    const last = edges + load<i32>(at, FIRST_EDGE + NODE) * 4;
    if (heap + heapSize * ENTRY + (last - first) * 2 + ENTRY > stack) return 3;
    for (let edge = first; edge < last; edge += 8)
      inline.always(arrive(load<i32>(edge), cost + costOf(load<i32>(edge, 4)), node));
  }
  return 0;
}

/** Writes the positions of the best route's nodes over the heap, last first. Returns how many. */
export function traceGraph(): i32 {
  let count = 0;
  for (let node = bestNode; node >= 0; node = load<i32>(nodes + node * NODE, PARENT)) {
    store<i32>(heap + count++ * 4, load<i32>(nodes + node * NODE, POSITION));
  }
  return count;
}
