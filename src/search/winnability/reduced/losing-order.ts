/**
 * The worst way to spend keys, by dynamic programming.
 *
 * Idea. A walker is stuck short of a part of the goal just if some connected set of locks around the start avoids that
 * part and has no fewer locks than its zones have keys: opened in any order, it leaves no key. So the task is a
 * connected set of least weight. Trees that hang from the rest are folded into their roots. The nodes that remain are
 * swept in an order that keeps few of them on the *front*, with the best weight for each way in which the front can be
 * joined up. The work grows with the number of loops that cross one front, and not with the number of locks.
 */
import type { Meter, Work } from "../../scheduler/meter.js";
import { threshold } from "../../scheduler/threshold.js";
import { isLock, type LockMap } from "./lock-map.js";

/** A way of joining the front is a number with a digit for each node: 0 if it is left out, else its part. */
const BASE = 16;
const WIDEST_FRONT = threshold("widest front", 12, [1, 3]);
/** A room may have thousands of walls, so only some of them are weighed as the next node. */
const MOST_CANDIDATES = threshold("most candidates for the front", 32, [1]);
const OPTION_BYTES = 96;

interface Sweep {
  /** Leaves first: each node that hangs in a tree, and the node from which it hangs. */
  readonly hanging: readonly { node: number; parent: number }[];
  /** The other nodes in order, after the start's zone, each with the front after it. That always begins with the start's. */
  readonly steps: readonly { node: number; front: readonly number[] }[];
}

const sweeps = new WeakMap<LockMap, Sweep | undefined>();

/** Undefined if a front would be too wide. */
export function planSweep(locks: LockMap): Sweep | undefined {
  if (!sweeps.has(locks)) sweeps.set(locks, orderNodes(locks));
  return sweeps.get(locks);
}

function orderNodes({ nodes }: LockMap): Sweep | undefined {
  const unswept = nodes.map(({ neighbours }) => new Set(neighbours));
  const sweep = (node: number): void => {
    for (const other of nodes[node].neighbours) unswept[other].delete(node);
  };
  const hanging: { node: number; parent: number }[] = [];
  const leaves = [...nodes.keys()].filter((node) => node > 0 && unswept[node].size === 1);
  for (const node of leaves) {
    const [parent] = unswept[node];
    if (parent === undefined) continue;
    sweep(node);
    hanging.push({ node, parent });
    if (unswept[parent].size === 1 && parent > 0) leaves.push(parent);
  }
  const steps: { node: number; front: number[] }[] = [];
  const growthBy = (node: number): number => {
    const closed = front.filter((member) => member > 0 && unswept[member].size === 1 && unswept[member].has(node));
    return +(unswept[node].size > 0) - closed.length;
  };
  let front: number[] = [];
  for (let node = 0; ; ) {
    sweep(node);
    front = [...front, node].filter((member) => member === 0 || unswept[member].size > 0);
    if (front.length > WIDEST_FRONT.value) return undefined;
    if (node > 0) steps.push({ node, front });
    const candidates = front.flatMap((member) => firstOf(unswept[member], MOST_CANDIDATES.value));
    if (candidates.length === 0) return { hanging, steps };
    node = candidates.reduce((best, other) => (growthBy(other) <= growthBy(best) ? other : best));
  }
}

function firstOf(members: Iterable<number>, count: number): number[] {
  const first: number[] = [];
  for (const member of members) if (first.push(member) === count) break;
  return first;
}

interface Option {
  readonly weight: number;
  /** The nodes that are taken, last first. */
  readonly taken: { readonly node: number; readonly before: Option["taken"] } | undefined;
}

/** The way of joining after one more node is taken or left. Undefined if that cuts a part off for good. */
function join(
  digits: readonly number[],
  touching: readonly number[],
  takes: boolean,
  kept: readonly number[],
): number | undefined {
  const parts = [...digits, takes ? BASE : 0];
  for (const place of takes ? touching : []) {
    const merged = parts[place];
    for (let other = 0; other < parts.length && merged !== 0; other++) if (parts[other] === merged) parts[other] = BASE;
  }
  const names: number[] = [0];
  let code = 0;
  for (const place of kept) {
    if (!names.includes(parts[place])) names.push(parts[place]);
    code = code * BASE + names.indexOf(parts[place]);
  }
  return parts.every((part) => names.includes(part)) ? code : undefined;
}

function* sweepCore({ nodes }: LockMap, sweep: Sweep, weights: readonly number[], meter: Meter): Work<Option> {
  let options = new Map<number, Option>([[1, { weight: weights[0], taken: undefined }]]);
  let before: readonly number[] = [0];
  for (const { node, front } of sweep.steps) {
    const next = new Map<number, Option>();
    const touching = [...before.keys()].filter((place) => nodes[node].neighbours.includes(before[place]));
    const kept = front.map((member) => (member === node ? before.length : before.indexOf(member)));
    for (const [code, option] of options) {
      const digits = before.map((_, place) => Math.floor(code / BASE ** (before.length - 1 - place)) % BASE);
      for (const takes of [false, true]) {
        // An open lock brings the zones beside it.
        const isCutOff = (place: number): boolean =>
          takes
            ? isLock(nodes[node]) && !isLock(nodes[before[place]]) && digits[place] === 0
            : !isLock(nodes[node]) && digits[place] !== 0;
        const weight = option.weight + (takes ? weights[node] : 0);
        const joined = weight === Infinity || touching.some(isCutOff) ? undefined : join(digits, touching, takes, kept);
        if (joined === undefined || weight >= (next.get(joined)?.weight ?? Infinity)) continue;
        next.set(joined, takes ? { weight, taken: { node, before: option.taken } } : option);
      }
      meter.effort += 60;
      if (meter.isDue()) yield;
    }
    meter.reserve(Math.max(0, next.size - options.size) * OPTION_BYTES * 2);
    options = next;
    before = front;
  }
  return options.get(1) ?? { weight: Infinity, taken: undefined };
}

/** Locks that leave the walker stuck, in an order in which each lies beside what is open. Undefined if there are none. */
export function* findLosingOrder(map: LockMap, sweep: Sweep, meter: Meter): Work<number[] | undefined> {
  const { nodes, goals } = map;
  const { bytes } = meter;
  for (const zones of goals) {
    const weights = nodes.map(({ keys }) => keys);
    for (const zone of zones) weights[zone] = Infinity;
    const isFolded = (node: number, parent: number): boolean =>
      weights[node] < 0 || (isLock(nodes[parent]) && !isLock(nodes[node]));
    for (const { node, parent } of sweep.hanging) if (isFolded(node, parent)) weights[parent] += weights[node];
    const best = yield* sweepCore(map, sweep, weights, meter);
    meter.bytes = bytes;
    meter.effort += nodes.length * 4;
    if (meter.isDue()) yield;
    if (best.weight > 0) continue;
    const taken = new Set([0]);
    for (let link = best.taken; link !== undefined; link = link.before) taken.add(link.node);
    for (const { node, parent } of sweep.hanging.toReversed())
      if (taken.has(parent) && isFolded(node, parent)) taken.add(node);
    const order = new Set([0]);
    for (const node of order) for (const other of nodes[node].neighbours) if (taken.has(other)) order.add(other);
    return [...order].filter((node) => isLock(nodes[node]));
  }
  return undefined;
}
