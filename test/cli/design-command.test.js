import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseXml } from "@rgrove/parse-xml";
import { describe, expect, test } from "vitest";
import { folderWith, fromRoot, latchpath } from "../support/environment.js";

const BROKEN = "@.A.a>\n######\n";

function inFolder(files) {
  const cwd = folderWith(files);
  return { cwd, run: (...words) => latchpath(words, { cwd }), read: (name) => readFileSync(join(cwd, name), "utf8") };
}

describe("repair", () => {
  test("a failed check points to it, and it draws before and after", () => {
    const { run, cwd } = inFolder({ "a.txt": BROKEN, "b.txt": "@>" });
    expect(run("check", "a.txt").stdout).toContain("latchpath repair");
    expect(run("check", "b.txt").stdout).not.toContain("repair");
    const { status, stdout } = run("repair", "a.txt");
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Before\n@.A.a> ◂ 1\n######\n ▴ {2}▴\nerror: .*\n\nAfter\n@aA..> ◂ 1\n/);
    expect(stdout).toContain(
      "1. move the key a at (4,0) to (1,0)\n\nRepaired with 1 edit. No fewer will do.\nOr, with --pick 2",
    );
    expect(readdirSync(cwd)).toEqual(["a.txt", "b.txt"]);
  });

  test.each(["out.txt", "out.yaml", "out.json"])("%s passes the check", (name) => {
    const { run, read } = inFolder({ "a.txt": BROKEN });
    expect(run("repair", "a.txt", "-o", name, "--pick", "3").status).toBe(0);
    expect(read(name)).toContain("@...a>");
    expect(run("check", name).status).toBe(0);
  });

  test("it never replaces its input, and another file only by force", () => {
    const { run, read } = inFolder({ "a.txt": BROKEN, "b.txt": "mine" });
    for (const flag of ["--output", "--svg"])
      expect(run("repair", "a.txt", flag, "./a.txt", "--force")).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/is an input/),
      });
    expect(run("repair", "a.txt", "-o", "b.txt").stderr).toMatch(/exists already/);
    expect([read("a.txt"), read("b.txt")]).toEqual([BROKEN, "mine"]);
    run("repair", "a.txt", "-o", "b.txt", "--force");
    expect(read("b.txt")).toBe("@aA..>\n######\n");
  });

  test("a name from the level stays text in the picture", () => {
    const level = { map: ["@.D.k>"], legend: { k: { gives: "<b>&" }, D: { needs: "<b>&" } } };
    const { run, read } = inFolder({ "a.json": JSON.stringify(level) });
    run("repair", "a.json", "--svg", "a.svg");
    expect(parseXml(read("a.svg")).text).toMatch(/Before.*After.*move the <b>& at \(4,0\) to \(1,0\)/s);
  });

  test("an editor's map is mended in its own coordinates", () => {
    const vault = fromRoot("examples/tiled/vault.tmx");
    const tmx = readFileSync(vault, "utf8").replace(/<object [^>]*"key"[^>]*?(\/>|>.*?<\/object>)/gis, "");
    const { run } = inFolder({ "vault.tmx": tmx, "stone.tsx": readFileSync(fromRoot("examples/tiled/stone.tsx")) });
    expect(run("check", "vault.tmx").status).toBe(1);
    expect(run("repair", "vault.tmx", "-o", "vault.json").status).toBe(0);
    expect(run("check", "vault.json").status).toBe(0);
  });

  test.each([
    ["@>", [], 0, "ok"],
    [BROKEN, ["--kinds", "two-way,add-wall"], 1, "impossible"],
    ["@AB>", ["--most", "1"], 1, "impossible"],
    [BROKEN, ["--time-limit", "0"], 3, "limit"],
  ])("%j with %j ends with %i", (input, flags, exit, status) => {
    const result = latchpath(["repair", "-", "--json", ...flags], { input });
    expect([result.status, JSON.parse(result.stdout).status]).toEqual([exit, status]);
  });

  test.each([
    [["--kinds", "move"], /Use some of move-pickup/],
    [["--pick", "4"], /there are 3 offers/],
  ])("%j is refused", (flags, message) => {
    const { status, stderr } = latchpath(["repair", "-", ...flags], { input: BROKEN });
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  });
});

describe("lock", () => {
  test("it draws, saves and repeats", () => {
    const { run, read } = inFolder({ "a.txt": "@....#...\n.....#...\n........>\n" });
    const words = ["lock", "a.txt", "--keys", "2", "--locks", "1", "--seed", "4"];
    const { status, stdout } = run(...words, "-o", "b.json", "--svg", "b.svg");
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^Locked with 3 keys.*\n3\. .* at \(\d,\d\), and /s)]);
    expect(parseXml(read("b.svg")).text).toContain("the key b at");
    expect(JSON.parse(run(...words, "--json").stdout).document).toEqual(JSON.parse(read("b.json")));
    expect(run("check", "b.json").status).toBe(0);
  });

  test("it says why it cannot", () => {
    const { status, stdout } = latchpath(["lock", "-"], { input: "@.>" });
    expect([status, stdout]).toEqual([
      1,
      "Impossible. The keys and doors need 2 cells of bare floor, and the map has 1.\n",
    ]);
  });
});

test("repair is not offered for a doubt, and says that it leaves one open", () => {
  const input = JSON.stringify({ map: ["@>"], doubts: [{ code: "no-walls", message: "No wall was recognised." }] });
  const checked = latchpath(["check", "-"], { input });
  expect([checked.status, checked.stdout.includes("latchpath repair")]).toEqual([1, false]);
  expect(latchpath(["repair", "-"], { input }).stderr).toContain("fails until that is mended or waived");
});
