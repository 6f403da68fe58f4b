import { expect, test } from "vitest";
import { parseLevel } from "../src/formats/index.js";
import { solve } from "../src/index.js";
import { refusal } from "./support/environment.js";

const SAMPLES = {
  grid: "a.@A>\n#####\n",
  json: '{"map": ["k.@A>", "#####"],\n "legend": {"k": {"gives": "a"}}}\n',
  yaml: "# A comment\nmap: |\n  ~.@A>\n  #####\nlegend:\n  ~: {gives: a}\n",
};
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const SAVINGS = {
  plain: (text) => text,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "a byte-order mark": (text) => `\ufeff${text}`,
  "UTF-8 bytes with a mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16": utf16,
  "big-endian UTF-16": (text) => utf16(text).swap16(),
  "blank lines": (text) => `\n\n${text}\n\n`,
  "trailing blanks": (text) => text.replaceAll("\n", "  \n"),
  "no final newline": (text) => text.trimEnd(),
};

test.each(Object.keys(SAVINGS))("every format reads the same with %s", (saving) => {
  for (const [format, text] of Object.entries(SAMPLES)) {
    for (const options of [{}, { format }, { fileName: `LEVEL.${format.toUpperCase()}` }]) {
      expect(solve(parseLevel(SAVINGS[saving](text), options)).cost, format).toBe(6);
    }
  }
});

test("a bare JSON list is a map, and a contest input is read by its problem's name", () => {
  expect(parseLevel('["@>"]')).toEqual({ map: ["@>"] });
  expect(solve(parseLevel("1 3 010", { format: "boj-2206" })).cost).toBe(2);
});

test.each([
  ['{"map": ["@>"],\n}', {}, /^syntax: Invalid JSON at line 2, column 1/],
  ['{"map": nope}', {}, /^syntax: Invalid JSON at line 1, column 9/],
  [`{"meta": ${"[".repeat(64)}${"]".repeat(64)}}`, {}, /^too-large.*nested/],
  [`map: "@>"\nmeta: ${"[".repeat(100_000)}`, {}, /^too-large.*nested/],
  ['map: "@>"\nmeta: &loop [*loop]', {}, /^too-large.*nested/],
  ["map:\n  - @..>", {}, /^syntax.*line 2.*quotes/],
  ["map:\n  - 0100\n  - 0000", {}, /^syntax.*line 2.*number/],
  ["map:\n  - ####\n  - .a.b", {}, /^syntax.*comment/],
  ["map: >\n  @..\n  ..>", {}, /^syntax.*joined/],
  ["map:\n  ..@\n  ..>", {}, /^syntax.*joined/],
  ['map: "@#>"\nlegend:\n  #: {cost: 2}', {}, /^syntax.*line 3, column 3.*comment/],
  ["@>", { format: "jsno" }, /^unknown-format.*"json"/],
  ["...", { format: "json" }, /^syntax/],
  [new Uint8Array([64, 255, 62]), {}, /^syntax.*not valid UTF-8/],
])("bad file %# is refused with its cause", (text, options, message) => {
  expect(refusal(() => parseLevel(text, options))).toMatch(message);
});

test("an empty file and a Markdown fence are named, whatever the format", () => {
  expect(refusal(() => parseLevel(" \n", { fileName: "a.tmx" }))).toMatch(/^empty-map/);
  expect(refusal(() => parseLevel("```json\n{}\n```", { fileName: "a.json" }))).toMatch(/Markdown/);
});
