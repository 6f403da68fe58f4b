// A folder is checked whole.
import { spawnSync } from "node:child_process";
import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CORRIDOR, OPENING, SHUTTING } from "../support/corridor.js";
import { folderWith, latchpath, MAIN } from "../support/environment.js";

function check(cwd, ...words) {
  const { status, stdout } = latchpath(["check", ...words, "--json", "--jobs", "1"], { cwd });
  const results = stdout.match(/.+/g)?.map((line) => JSON.parse(line)) ?? [];
  return [status, ...results.map((result) => `${result.file} ${result.status}`)];
}

test("the nearest mapping serves a map, from wherever the command is run, but none from outside its repository", () => {
  const cwd = folderWith({
    "latchpath.yaml": SHUTTING,
    "a/deep/one.tmx": CORRIDOR,
    "b/latchpath.yaml": OPENING,
    "b/deep/two.tmx": CORRIDOR,
    "c/.git/HEAD": "",
    "c/three.tmx": CORRIDOR,
  });
  expect(check(cwd, ".")).toEqual([1, "a/deep/one.tmx unsolvable", "b/deep/two.tmx ok", "c/three.tmx ok"]);
  expect(check(join(cwd, "a/deep"), "one.tmx")).toEqual([1, "one.tmx unsolvable"]);
});

test("maps in .xml are checked, and what is no level is passed over", () => {
  const cwd = folderWith({
    "latchpath.yaml": SHUTTING,
    "map.xml": CORRIDOR.replace("<map", "<!-- <note> -->\n<map"),
    "tiles.xml": '<tileset name="t" tilewidth="16"/>',
    "atlas.xml": Buffer.from('<TextureAtlas name="é"/>', "latin1"),
    "rules.txt": "\ufeff# Edges\r\n[town*]\r\nrules\\edges.tmx\r\n// more\r\nrules/more.txt\r\n",
    "rules/edges.tmx": CORRIDOR.replace("Ground", "input_Ground").replace("Hedge", "output2_Hedge"),
    "level/rules.txt": "#####\n#@.>#\n#####",
    "logic.tmx": CORRIDOR.replace('id="1"', 'id="1" name="input_a"').replace('id="2"', 'id="2" name="output_a"'),
    "game/backups/game_2026-01-02_03-04-05/game.ldtk": "{}",
    "old/a2f0c6d0-66b0-11ec-9cd7-c721746049b9_2026-01-02_03-04-05_crash/game.ldtk": "{}",
    "node_modules/x/package.json": "{}",
    "package.json": "{}",
    "tsconfig.app.json": "{} // strict",
    "README.txt": "How to play",
    "game.js.map": "{}",
  });
  expect(check(cwd, ".")).toEqual([1, "level/rules.txt ok", "logic.tmx unsolvable", "map.xml unsolvable"]);
  expect(check(cwd, "game")).toEqual([2]);
});

test.each(["levels", "levels/**/*.txt"])("%s reports links that lead nowhere, and follows the others once", (word) => {
  const cwd = folderWith({ "levels/a.txt": "@>", "elsewhere/d.txt": "@>" });
  const links = { "b.txt": "gone", act2: "gone", "logo.png": "gone", c: "../elsewhere", loop: "." };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, "levels", name));
  const found = ["a.txt ok", "act2 error", "b.txt error", "c/d.txt ok"];
  expect(check(cwd, word)).toEqual([2, ...found.map((line) => `levels/${line}`)]);
});

test("a mapping that is a broken link is an error", () => {
  const cwd = folderWith({ "one.tmx": CORRIDOR });
  symlinkSync("gone", join(cwd, "latchpath.yaml"));
  expect(latchpath(["check", "."], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining("nowhere") });
});

test("a folder that cannot be read is reported", () => {
  const cwd = folderWith({ "shut/a.txt": "@>" });
  chmodSync(cwd, 0o755);
  chmodSync(join(cwd, "shut"), 0);
  const user = process.getuid() === 0 ? { uid: 65_534 } : {};
  const { status, stderr } = spawnSync(process.execPath, [MAIN, "check", "."], { cwd, encoding: "utf8", ...user });
  chmodSync(join(cwd, "shut"), 0o755);
  expect([status, stderr]).toEqual([2, expect.stringContaining("Cannot read shut: permission is denied")]);
});
