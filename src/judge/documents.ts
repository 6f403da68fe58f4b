/** Contest inputs as level documents. It names no problem that solves anything, so that reading a file needs no search. */
import { type LevelDocument, LevelError } from "../index.js";
import { type Reader, readCases } from "./problem.js";
import { leetcode1263 } from "./problems/bodies.js";
import { boj2178, boj2206, boj14442, boj14923, boj17836, leetcode1293 } from "./problems/breaks.js";
import { boj5558, boj25416, boj25513, programmers159993 } from "./problems/checkpoints.js";
import { boj14461, boj16954 } from "./problems/clocks.js";
import { aoc2019Day18, boj1194, leetcode864, readBuildings } from "./problems/keys.js";
import { leetcode505, programmers169199 } from "./problems/strides.js";
import { aoc2019Day20, aoc2022Day12, boj1261, leetcode2290 } from "./problems/terrain.js";
import { aoc2016Day24, aoc2016Day24Part2, boj4991 } from "./problems/tours.js";
import { aoc2024Day16, boj6087, programmers67259 } from "./problems/turning.js";

// biome-ignore format: related problems share a line
const READERS: readonly Reader[] = [
  boj2206, boj1194, boj25513,
  boj14442, boj14923, boj2178, boj25416, boj17836, boj5558, boj4991,
  leetcode864, leetcode1293, aoc2019Day18, aoc2016Day24,
  programmers159993, aoc2016Day24Part2, { name: "boj-9328", read: readBuildings },
  boj16954, boj14461, boj6087, programmers67259, aoc2024Day16,
  programmers169199, leetcode505, boj1261, leetcode2290, aoc2022Day12, aoc2019Day20, leetcode1263,
];

// biome-ignore format: as above
const WITH_OWN_RULES: readonly string[] = [
  "aoc-2019-18-2", "boj-16933", "aoc-2022-24", "boj-4179", "boj-3055",
  "boj-1726", "aoc-2023-17", "boj-1600", "boj-25417", "boj-6593", "boj-13460",
];

export const PROBLEM_NAMES: readonly string[] = [...READERS.map(({ name }) => name), ...WITH_OWN_RULES];

/** `name` is one of `PROBLEM_NAMES`. */
export function readOneCase(name: string, input: string | Uint8Array): LevelDocument {
  const reader = READERS.find((known) => known.name === name);
  if (reader === undefined) {
    throw new LevelError(
      "unsupported",
      `${name} has rules of its own, which a level document cannot hold. Use "latchpath judge --explain".`,
    );
  }
  const levels = readCases(reader, input);
  if (levels.length === 1) return levels[0];
  throw new LevelError(
    "unsupported",
    `The input has ${levels.length} cases, and a level is one. Keep one, or use "latchpath judge".`,
  );
}
