import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { replay, solve } from "../src/index.js";
import { judge, PROBLEMS, readProblem } from "../src/judge/judge.js";
import { lacksSharedCases, refusal, SHARED_CASES } from "./support/environment.js";
import { countingSearch } from "./support/naive.js";
import { Random, scatter } from "./support/random.js";

describe.skipIf(lacksSharedCases())("public cases", () => {
  test.each(PROBLEMS.map(({ name }) => name))("%s", (name) => {
    const folder = join(SHARED_CASES, "judge", name);
    const inputs = readdirSync(folder).filter((file) => file.endsWith(".in"));
    expect(inputs.length).toBeGreaterThan(0);
    for (const file of inputs) {
      const input = readFileSync(join(folder, file));
      const result = solve(readProblem(name, input));
      expect(judge(name, input).output.trim(), file).toBe(
        readFileSync(join(folder, file.replace(/in$/, "out")), "utf8").trim(),
      );
      if (result.path) expect(replay(readProblem(name, input), result.path), file).toMatchObject({ won: true });
    }
  });
});

test.each([
  ["boj-2206", "1 1 0", "1"],
  ["boj-2206", "1 4 0110", "-1"],
  ["boj-2206", "\ufeff2 3\r\n  0 1 1\r\n  1 1 0", "-1"],
  ["boj-2206", "2\t3\n\n010\n110", "4"],
  ["boj-1194", "1 5 a.0A1", "6"],
  ["boj-1194", "1 3 0B1", "-1"],
  ["boj-25513", `1 2 3 4 5 ${"-1 ".repeat(4)}6 ${"0 ".repeat(15)} 0 0`, "5"],
  ["boj-25513", `1 2 3 4 5 ${"-1 ".repeat(4)}6 ${"0 ".repeat(15)} 0 1`, "6"],
])("%s reads %j", (name, input, output) => {
  expect(judge(name, input).output).toBe(`${output}\n`);
});

test.each([
  ["boj-2206", "", /ends where the number of rows/],
  ["boj-2206", "2 x", /"x" at line 1, column 3.*number of columns/],
  ["boj-2206", "2 2\n00\n02", /"2" at line 3, column 2/],
  ["boj-2206", "2 2\n000\n00", /"000" at line 2, column 1.*2 cells in row 1/],
  ["boj-2206", "1 2\n00\n00", /"00" at line 3.*end of the input/],
  ["boj-2206", "1 2 10", /first cell of the first row is a wall/],
  ["boj-2206", "99999 99999", /^too-large/],
  ["boj-1194", "1 3 ..1", /no start/],
  ["boj-25513", "0 ".repeat(27), /no cell numbered \("1"\)/],
  ["boj-226", "", /Did you mean "boj-2206"/],
])("%s refuses %j", (name, input, message) => {
  expect(refusal(() => judge(name, input))).toMatch(message);
});

test("a 1000×1000 input runs on the WebAssembly kernel", () => {
  const rows = scatter(new Random(1), 1000, 1000, 0.2).map((row) =>
    row.join("").replaceAll(".", "0").replaceAll("#", "1"),
  );
  rows[0] = `000${rows[0].slice(3)}`;
  rows[999] = `${rows[999].slice(3)}000`;
  const { output, result } = judge("boj-2206", `1000 1000\n${rows.join("\n")}`);
  const map = rows.map((row) => row.replaceAll("1", "#"));
  const moves = countingSearch({ map, cells: [{ x: 0, y: 0 }] }, { to: { x: 999, y: 999 }, breaks: 1 });
  expect([output, result.stats.kernel]).toEqual([`${moves + 1}\n`, "wavefront-wasm"]);
});
