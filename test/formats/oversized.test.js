// A file past a stated limit is refused within a small heap. The benchmark's suite `refusals` times the same files.
import { describe, expect, test } from "vitest";
import { FILES, OVERSIZED } from "../../bench/files.js";
import { parseLevel } from "../../src/formats/index.js";
import { checkValueCount } from "../../src/formats/yaml/limits.js";
import { createLevel, solve } from "../../src/index.js";
import { folderWith, latchpath, refusal } from "../support/environment.js";

const cases = Object.entries(OVERSIZED).flatMap(([limit, files]) =>
  Object.entries(files).map((file) => [limit, ...file]),
);

test.each(cases)("%s: %s", (_limit, _kind, { name, format, write }) => {
  const options = { cwd: folderWith({ [name]: write() }), node: ["--max-old-space-size=400"] };
  const { status, stdout } = latchpath(["check", "--json", name, ...(format ? ["--format", format] : [])], options);
  expect([status, JSON.parse(stdout).error.code]).toEqual([2, "too-large"]);
});

test.each([
  "grid",
  "JSON rows",
  "JSON emoji",
  "JSON matrix",
  "YAML text",
  "YAML rows",
  "CSV",
  "Tiled JSON",
  "boj-2206",
])("exactly as many cells as the limit allows are read from %s", (kind) => {
  const { name, format, write } = FILES[kind];
  const level = createLevel(
    parseLevel(Buffer.from(write(new Array(4096).fill(".".repeat(4096)))), { fileName: name, format }),
  );
  expect([level.width, level.height]).toEqual([4096, 4096]);
});

describe.each([
  [1, 2 ** 24],
  [2 ** 24, 1],
])("at the limit, on a map of %i×%i", (width) => {
  const at = (cell) => ({ x: cell % width, y: Math.floor(cell / width) });
  const last = 2 ** 24 - 1;

  test.each([
    ["plain ground", {}],
    ["8 moves", { moves: 8 }],
    ["a break", { breaks: 1, cells: [{ ...at(9), wall: true }] }],
    [
      "a key",
      {
        cells: [
          { ...at(9), gives: "a" },
          { ...at(last - 9), needs: "a" },
        ],
      },
    ],
  ])("no packed number overflows with %s", (_, rules) => {
    const level = { map: new Uint8Array(2 ** 24), width, ...rules };
    const query = { from: at(0), to: at(last), omitPath: true, limits: { memoryMb: 2000 } };
    expect(solve(level, query)).toMatchObject({ status: "solved", cost: last });
  });
});

test.each(["json", "yaml"])("%s may be nested 64 deep, and no deeper", (format) => {
  const nested = (depth) => `{"map": "@>", "meta": ${"[".repeat(depth - 1)}1${"]".repeat(depth - 1)}}`;
  expect(refusal(() => parseLevel(nested(64), { format }))).toBe("accepted");
  expect(refusal(() => parseLevel(nested(65), { format }))).toMatch(/^too-large.*nested/);
});

test("blank lines and blanks around a map do not count toward its cells", () => {
  const blanks = 17_000_000;
  expect(createLevel({ map: `${"\n".repeat(blanks)}@>${" ".repeat(blanks)}\n` }).width).toBe(2);
  expect(refusal(() => createLevel({ map: `@${"\n".repeat(blanks)}>` }))).toMatch(/^too-large/);
});

test("the rows of a YAML matrix at the limit on cells do not take it past the limit on values", () => {
  const matrix = (rows) => `map:\n${`- [${"0,".repeat(15)}0]\n`.repeat(rows)}`;
  expect(() => checkValueCount(matrix(2 ** 20))).not.toThrow();
  expect(() => checkValueCount(matrix(2 ** 20 + 1))).toThrow("more cells than the limit");
  expect(() => checkValueCount(`${matrix(2 ** 20)}meta: [${"[],".repeat(20_000)}]`)).toThrow("16,789,000 values");
});

test.each([
  ["map:\n", "- [0]\n", ""],
  ["map:\n  # walls\n", "  - - 0\n", ""],
  ['"map": [', "[0],", "]"],
])("a YAML matrix of one column may have as many rows as cells: %j", (head, row, tail) => {
  expect(() => checkValueCount(head + row.repeat(2 ** 24) + tail)).not.toThrow();
});
