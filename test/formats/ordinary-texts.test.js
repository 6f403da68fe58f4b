// Tables, Sokoban collections, Moving AI maps and JSON read as their own tools read them, and other formats are named.
import { describe, expect, test } from "vitest";
import { listLevels, parseLevel } from "../../src/formats/index.js";
import { createLevel, solve } from "../../src/index.js";
import { refusal } from "../support/environment.js";

const between = (x, y, toX, toY) => ({ from: { x, y }, to: { x: toX, y: toY } });

describe("a table", () => {
  const read = (text, options) => parseLevel(text, { format: "csv", ...options });
  const GAPS = "3,-1,3\n3,3,3\n5,5,5";
  const wall = { wall: true };

  test.each([
    ["with rules", { empty: wall, rules: [{ match: { value: 5 }, tile: wall }] }, 4],
    ["without rules", { empty: wall }, 4],
    ["unless a rule matches it", { empty: wall, rules: [{ match: { value: -1 }, tile: { cost: 2 } }] }, 3],
  ])("has -1 for the mapping's empty cells, %s", (_, mapping, cost) => {
    expect(solve(read(GAPS, { mapping }), between(0, 0, 2, 0)).cost).toBe(cost);
  });

  test("with -1 and no mapping gets a note on Tiled's export", () => {
    const notes = [];
    read("-1,0,-1", { onNote: (note) => notes.push(note) });
    expect(notes).toEqual([expect.stringContaining("-1 is an empty cell and 0 a tile")]);
  });

  test.each(["@,.\n,\n>,.", "@,.\n\n>,.", "@\t.\n\t\n>\t.", '@;.\r\n"";""\r\n>;.'])("%j has an empty row", (text) => {
    expect(refusal(() => read(text))).toMatch(/^ragged-map: Line 2 is an empty row/);
  });

  test.each([",\n\n@,.\n>,.\n,\n\n", "@,.\r\r\n>,.\r\r\n"])("%j has none", (text) => {
    expect(read(text).map.map((row) => row.join(""))).toEqual(["@.", ">."]);
  });
});

describe("a Sokoban collection", () => {
  const read = (text, options) => parseLevel(text, { format: "sokoban", ...options });
  const namesOf = (text) => listLevels(text, { format: "sokoban" }).map(({ level }) => level);
  const A = "#####\n#@$.#\n#####";
  const B = "######\n#@ $.#\n######";

  test.each([
    ["numbers below", `${A}\n; 2\n\n${B}\n; 1\n`, ["2", "1"]],
    ["a header, and names below", `; My set\n\n${A}\n; One\n\n${B}\n; Two`, ["One", "Two"]],
    ["names below a blank line", `${A}\n\nOne\n\n${B}\n\nTwo`, ["One", "Two"]],
    ["names above, and remarks below", `One\n${A}\nEasy\n\nTwo\n${B}\nHard`, ["One", "Two"]],
    ["colons in titles", `Level 1: Start\n\n${A}\n\nAct: Onward\n\n${B}`, ["Level 1: Start", "Act: Onward"]],
    ["keys below a blank line", `${A}\n\nTitle: One\n\n${B}\n\nTitle: Two`, ["One", "Two"]],
    ["keys above, and no blank line", `Title: One\n${A}\nTitle: Two\n${B}`, ["One", "Two"]],
    ["keys in comments", `; Title: One\n; Author: Me\n${A}\n\n; Title: Two\n; Author: Me\n${B}`, ["One", "Two"]],
    ["solutions", `:: A comment\n\nOne\n\n${A}\n\nSolution\nR\n\nDull\n\n${B}\n\nSolution\nrR`, ["One", "Dull"]],
    ["solutions and no titles", `${A}\n\nSolution\nlrR\n\n${B}\n\nSolution\nrR`, ["#1", "#2"]],
    ["long comments", `${A}\nComment:\nNice\nComment-End:\n\n${B}\nAuthor: Me`, ["#1", "#2"]],
    ["banners", `#######\n# Mine #\n#######\n\n${A}\n\n*******\n* 倉庫 *\n*******\n\n${B}`, ["Mine", "倉庫"]],
    ["headings in any script", `# Уровень\n${A}\n# 二\n${B}`, ["Уровень", "二"]],
    ["framed numbers", `### 7 ###\n${A}\n### 8 ###\n${B}`, ["7", "8"]],
    ["letters for titles", `A\n${A}\nB\n${B}`, ["A", "B"]],
    ["dashes between the boards", `${A}\n------\n${B}`, ["#1", "#2"]],
  ])("with %s", (_, text, names) => {
    expect(namesOf(text)).toEqual(names);
    expect(names.map((level) => solve(read(text, { level })).cost)).toEqual([1, 2]);
  });

  test.each([
    [" ***\n#   #\n#@$.#\n#####", 4],
    [" BBB\nB   B\n#pb.#\n#####", 4],
    [`### ###\n-\n${A}`, 5],
    [`${A}\n__\n-\n# # #`, 6],
    ["3#-3#|-|5#|#@$.#|5#", 5],
  ])("%j has %i rows", (text, rows) => {
    const document = read(text);
    expect([document.map.length, solve(document).cost, document.doubts]).toEqual([rows, 1, undefined]);
  });

  test.each(["#####\n#@$.#\n# xx#\n#####", "#####\n#@$é#\n#####", "#####\n#@$.x\n#####"])(
    "a slip in %j is not taken for a note",
    (text) => expect(refusal(() => read(text))).toMatch(/^unknown-symbol/),
  );

  test("a board that a blank line cuts gets a warning", () => {
    expect(read("#####\n#@$.#\n\n#   #\n#####").doubts[0].message).toMatch(/open at its top or bottom/);
  });

  test("only its notes may be in another encoding", () => {
    const latin = (text) => Buffer.from(text, "latin1");
    expect(solve(read(latin(`Author: René\n# é\n${A}`))).cost).toBe(1);
    expect(refusal(() => read(latin(`\u00a0${A}`)))).toMatch(/^unknown-symbol: Line 1/);
    expect(refusal(() => parseLevel(latin("@é>")))).toMatch(/not valid UTF-8/);
  });

  describe("in XML", () => {
    const level = (id, board) => `<Level Id="${id}">\r\n<L>${board.replaceAll("\n", "</L>\r\n  <L>")}</L></Level>`;
    const SLC = `<?xml version="1.0" encoding="ISO-8859-1"?>
<SokobanLevels><Title>René & co</Title><Description>\n#####\n#@$.#\n</Description>
<LevelCollection>${level("A &amp; B", A)}${level("Two", ` ##\n\n${B}`)}</LevelCollection></SokobanLevels>`;

    test.each([{}, { fileName: "A.SLC" }, { fileName: "a.xml" }, { format: "sokoban" }])(
      "is read with %j",
      (options) => {
        const bytes = Buffer.from(SLC, "latin1");
        expect(listLevels(bytes, options).map(({ level }) => level)).toEqual(["A & B", "Two"]);
        const second = parseLevel(bytes, { ...options, level: "2" });
        expect([second.name, second.map.length, solve(second).cost]).toEqual(["Two", 5, 2]);
      },
    );

    test("is refused if it is cut short", () => {
      expect(refusal(() => read(SLC.slice(0, -60)))).toMatch(/^syntax: Invalid XML/);
    });
  });
});

test.each([
  ["water is crossed", ["WWW"], between(0, 0, 2, 0), 2],
  ["and diagonally", ["WW.", "WW."], between(0, 0, 1, 1), Math.SQRT2],
  ["and left", ["WW."], between(0, 0, 2, 0), 2],
  ["but not entered from land", [".W."], between(0, 0, 2, 0), undefined],
  ["or from swamp", ["SW"], between(0, 0, 1, 0), undefined],
  ["land cuts no corner of water", [".W", ".."], between(0, 0, 1, 1), 2],
  ["water cuts no corner of land", ["W.", "WW"], between(0, 0, 1, 1), 2],
  ["swamp is ground", [".SG"], between(0, 0, 2, 0), 2],
])("Moving AI: %s", (_, rows, query, cost) => {
  const text = `type octile\nheight ${rows.length}\nwidth ${rows[0].length}\nmap\n${rows.join("\n")}`;
  expect(solve(parseLevel(text), query).cost ?? undefined).toBe(cost);
});

test.each([
  '{"maps": {"hall": {"map": ["@x>"], "legend": {"x": {"wall": true}, "x": {}}}}}',
  '{"map": "@>", "cells": [{"x": 0, "y": 0, "x": 1}]}',
  '{"map": "@a>", "legend": {"a": {}, "\\u0061": {}}}',
])("equal keys are refused in %s", (text) => {
  expect(refusal(() => parseLevel(text))).toMatch(/^syntax.*used twice/);
});

test.each([
  ["Godot", "a.tscn", '[gd_scene format=3]\n\n[node name="L"]'],
  ["Unity", "a.prefab", "%YAML 1.1\r\n%TAG !u! tag:unity3d.com,2011:\r\n--- !u!1 &1"],
  ["GameMaker", "a.yy", '{\n  "$GMRoom":"v1",\n}'],
  ["RPG Maker", "Map001.json", '{\n"autoplayBgm":false,"data":[]}'],
  ["Ogmo", "a.json", '{\n  "ogmoVersion": "3.4.0"}'],
  ["PuzzleScript", "a.txt", "title A\n\n=======\nOBJECTS\n=======\n\nWall\n\n======\nLEGEND\n======\n"],
  ["Lua", "a.lua", 'return {\n  version = "1.10",\n  luaversion = "5.1"'],
  ["scenarios", "a.map.scen", "version 1\n0\ta.map\t9\t9\t0\t0\t1\t1\t1.4"],
  ["Images", "a.png", Buffer.from("\x89PNG\r\n\x1a\n\0", "latin1")],
  ["Archives", "a.gz", Buffer.from([0x1f, 0x8b, 8, 0])],
])("%s is named, by the file's name or by its content", (what, fileName, content) => {
  for (const options of [{ fileName }, {}])
    expect(refusal(() => parseLevel(content, options))).toMatch(new RegExp(`^unsupported: .*${what}.* are not read`));
});

test("a spreadsheet is no mere archive, and a named format is believed", () => {
  expect(refusal(() => parseLevel("PK\x03\x04", { fileName: "A.XLSX" }))).toMatch(/Spreadsheets.*as CSV/);
  expect(createLevel(parseLevel("@>", { fileName: "a.scn", format: "grid" })).width).toBe(2);
});
