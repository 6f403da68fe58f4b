import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseLevel } from "../../src/formats/index.js";
import { createLevel, solve } from "../../src/index.js";
import { folderWith, lacksSharedCases, latchpath, refusal, SHARED_CASES } from "../support/environment.js";

const read = (text, options) => parseLevel(text, { format: "sokoban", ...options });
const corridor = (gap) => `${"#".repeat(gap + 5)}\n#@$${" ".repeat(gap)}.#\n${"#".repeat(gap + 5)}`;
const RAGGED = "  ####\n###  #\n#@$  #\n#   .#\n#####";

test.each([
  ["as it is", RAGGED],
  ["with Windows line ends, a byte-order mark and trailing blanks", `\ufeff${RAGGED.replaceAll("\n", "  \r\n")}\r\n`],
  ["with dashes and underscores for floor", "--####\n###__#\n#@$--#\n#---.#\n#####"],
  ["with letters", RAGGED.replace("@$", "pb")],
  ["with the hard spaces of a web page", RAGGED.replaceAll(" ", "\u00a0")],
  ["with a comment after a row", RAGGED.replace("#@$  #", "#@$  # ; the start")],
  ["among headings", `# Set one\n### Level 1 ###\n${RAGGED}\n* by nobody`],
  ["run-length encoded", "2-4#|3#2-#|#@$2-#|#3(-).#|5#"],
])("a level reads the same %s", (_, text) => {
  expect(read(text).map).toEqual(["######", "###..#", "#@$..#", "#...o#", "######"]);
});

test("the player and a block may begin on targets, and no wall breaks", () => {
  const document = read("######\n#    #\n#+$ *#\n#    #\n######");
  const level = createLevel(document);
  expect([1, 4].map((x) => level.tileAt({ x, y: 2 }))).toEqual([
    { start: true, target: true },
    { block: true, target: true },
  ]);
  expect(solve(level, { breaks: 9 }).actions.at(-1)).toBe("left");
  expect(solve(level, { breaks: 9 }).cost).toBe(5);
});

test.each([
  ["comments above", `; A set\n\n; Short\n\n${corridor(1)}\n\n; Long\n\n${corridor(3)}`],
  ["quoted titles", `; 1\n'Short'\n${corridor(1)}\n; 2\n'Long'\n${corridor(3)}`],
  ["titles below", `Title: A set\n\n${corridor(1)}\nAuthor: A\nTitle: Short\n\n${corridor(3)}\nTitle: Long`],
  ["titles above", `Title: Short\n${corridor(1)}\n\nTitle: Long\nAuthor: A\n${corridor(3)}`],
])("a collection with %s is read by title or by number", (_, text) => {
  const notes = [];
  expect(read(text, { onNote: (note) => notes.push(note) }).name).toBe("Short");
  expect(notes).toEqual([expect.stringMatching(/2 levels.*--level/)]);
  expect(["long", "2", "1"].map((level) => solve(read(text, { level })).cost)).toEqual([4, 4, 2]);
  expect(refusal(() => read(text, { level: "3" }))).toMatch(/no level "3".*from 1 to 2/);
});

test.each([
  ["; only words", /empty-map/],
  ["#####\n#@$x#\n#####", /unknown-symbol: Line 2 has "x"/],
  ["; 1\n\t####\n#@$.#\n#####", /unknown-symbol: Line 2 has "\\t"/],
  ["5#|#@2($.#|5#", /unknown-symbol: Line 1 has "2"/],
  ["; 1\n#####\n# $.#\n#####", /no-start: The level at line 2 has 0 players/],
  ["######\n#@$.@#\n######", /several-starts/],
  ["#@9999(9999(9999#))", /too-large/],
  [`#@${"9".repeat(400)}#`, /too-large/],
])("%j is refused", (text, message) => expect(refusal(() => read(text))).toMatch(message));

test("unequal numbers of blocks and targets get a note", () => {
  const notes = [];
  read("######\n#@$$.#\n######", { onNote: (note) => notes.push(note) });
  expect(notes).toEqual(["The level at line 1 has 2 blocks and 1 target."]);
});

test("a text that looks like Sokoban is read as a grid, with a doubt that names the flag", () => {
  const cwd = folderWith({ "one.txt": corridor(1), "set.txt": `; 1\n${RAGGED}`, "keys.txt": "#####\n#@$+#\n#####" });
  const run = (...words) => latchpath(["solve", ...words], { cwd });
  expect(run("one.txt")).toMatchObject({ status: 0, stderr: expect.stringContaining("--format sokoban") });
  expect(run("set.txt")).toMatchObject({ status: 2, stderr: expect.stringContaining("--format sokoban") });
  expect(run("set.txt", "--level", "1").stderr).toContain("Add --format sokoban.");
  expect(run("set.txt", "--format", "sokoban")).toMatchObject({ status: 0, stderr: "" });
  expect(run("keys.txt").stderr).not.toContain("sokoban");
});

test("check finds the files in a folder, and convert keeps the level that was picked", () => {
  const cwd = folderWith({ "a.xsb": corridor(1), "b.SOK": `${corridor(1)}\n\n${corridor(2)}` });
  expect(latchpath(["check", "."], { cwd }).stdout).toContain("3 levels: 3 passed.");
  expect(solve(JSON.parse(latchpath(["convert", "b.SOK", "--level", "2"], { cwd }).stdout)).cost).toBe(3);
});

test.skipIf(lacksSharedCases())("all 155 levels of Microban read, each with as many blocks as targets", () => {
  const text = readFileSync(join(SHARED_CASES, "sokoban/microban.xsb"));
  const notes = [];
  const onNote = (note) => notes.push(note);
  for (let level = 1; level <= 155; level++) createLevel(read(text, { level: String(level), onNote }));
  read(text, { onNote });
  expect(notes).toEqual([expect.stringContaining("holds 155 levels")]);
});
