import { spawn } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { parseXml } from "@rgrove/parse-xml";
import { expect, onTestFinished, test } from "vitest";
import { check, solve } from "../../src/index.js";
import { renderSvg } from "../../src/render/index.js";
import { layOutRoute } from "../../src/render/lanes.js";
import { fixture, folderWith, latchpath, MAIN } from "../support/environment.js";
import { Random, scatter, sprinkle } from "../support/random.js";

const LEVELS = {
  "ok.txt": "@.>",
  "trap.txt": ".+@$+>",
  "shut.txt": "@Aa>",
  "bad.txt": "@?>",
  "hard.txt": fixture("locks/dungeon-10.txt"),
};
const HOSTILE = `</text><script>alert("1")</script>&\u001b[2J\n::error::%0A\ud800`;
const hostile = { name: HOSTILE, map: ".+@$+>", legend: { $: { gives: HOSTILE }, "+": { spends: HOSTILE } } };
const jsonLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("the text, the JSON, the report and the picture name the provers and mark every fatal cell", () => {
  const cwd = folderWith({ "two.txt": ".+@$+>\n##+###\n" });
  const run = (...flags) => latchpath(["check", "two.txt", ...flags], { cwd }).stdout;
  expect(run("--svg", "two.svg", "--report", "two.html")).toMatch(/^\.✗@\$\+>\n##✗###\n[\s\S]*Proved by both provers/m);
  for (const file of ["two.svg", "two.html"]) {
    // The report holds its picture as a URL.
    const page = readFileSync(join(cwd, file), "utf8").replace(/data:image[^"]+/, decodeURIComponent);
    expect(page).toContain("Proved by both provers");
    // One more stands in the key.
    expect(page.match(/class="fatal"/g)).toHaveLength(3);
  }
  for (const prover of ["direct", "reduced"]) {
    expect(run("--prover", prover)).toContain(`Proved by the ${prover} prover alone.`);
    expect(JSON.parse(run("--prover", prover, "--json")).provedBy).toEqual([prover]);
  }
});

test("one level is drawn with its trap and its findings", () => {
  const { status, stdout } = latchpath(["check", "-"], { input: ".+@$+>" });
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /Softlock.*\nProved by both provers.\n.*trap.*\nmove 1: picked up key[\s\S]*error: Move 3, into \(1,0\), spends key/,
  );
});

test("solve explains why a level is unsolvable", () => {
  expect(latchpath(["solve", "-"], { input: "@Aa>" })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("behind its own door"),
  });
});

test.each(["1", "2"])("a batch on %s workers keeps its order, and a bad file stops nothing", (jobs) => {
  const files = ["hard.txt", "bad.txt", "ok.txt", "missing.txt", "trap.txt", "shut.txt"];
  const { status, stdout, stderr } = latchpath(["check", ...files, "--json", "--jobs", jobs], {
    cwd: folderWith(LEVELS),
  });
  expect(jsonLines(stdout).map(({ file, status }) => `${file} ${status}`)).toEqual(
    ["ok", "error", "ok", "error", "softlock", "unsolvable"].map((verdict, index) => `${files[index]} ${verdict}`),
  );
  expect(stderr).toMatch(/bad.txt: Unknown symbol[\s\S]*6 levels: 2 passed, 2 failed, 2 unreadable/);
  expect(status).toBe(2);
});

test("the exit status is the first of 2, 1 and 3 that applies", () => {
  const cwd = folderWith(LEVELS);
  const statusOf = (...words) => latchpath(["check", ...words, "--memory-limit", "0.05"], { cwd }).status;
  expect([
    statusOf("ok.txt"),
    statusOf("ok.txt", "hard.txt"),
    statusOf("hard.txt", "trap.txt"),
    statusOf("trap.txt", "bad.txt"),
  ]).toEqual([0, 3, 1, 2]);
});

test("folders and globs are expanded in natural order, and one that is empty is an error", () => {
  const cwd = folderWith({ "10.txt": "@>", "9.TXT": "@>", "notes.md": "?" });
  const filesOf = (word) => jsonLines(latchpath(["check", word, "--json"], { cwd }).stdout).map(({ file }) => file);
  expect([filesOf("."), filesOf("1*.txt")]).toEqual([["9.TXT", "10.txt"], ["10.txt"]]);
  mkdirSync(join(cwd, "empty"));
  expect(latchpath(["check", "empty"], { cwd }).status).toBe(2);
});

test("names stay text in pictures, reports, annotations and the terminal", () => {
  const cwd = folderWith({ "a,b:<i>.json": JSON.stringify(hostile), "ok.txt": "@>" });
  const { stdout } = latchpath(["check", ".", "--reporter", "github", "--report", "out.html", "--svg", "pictures"], {
    cwd,
  });
  expect(stdout.split("\n")).toEqual([
    expect.stringMatching(/^::error file=a%2Cb%3A<i>.json,title=softlock::.*%250A/),
    expect.stringMatching(/^::warning .*skippable-lock/),
    expect.stringMatching(/^2 levels/),
    "",
  ]);
  expect(readFileSync(join(cwd, "out.html"), "utf8")).not.toMatch(/<script|<i>/);
  const svg = readFileSync(join(cwd, "pictures", readdirSync(join(cwd, "pictures"))[0]), "utf8");
  expect(parseXml(svg).text).toContain('<script>alert("1")</script>');
  expect(latchpath(["check", "a,b:<i>.json"], { cwd }).stdout).not.toContain("\u001b");
});

test("a picture never replaces an input", () => {
  const cwd = folderWith(LEVELS);
  expect(latchpath(["solve", "ok.txt", "--svg", "./ok.txt"], { cwd }).status).toBe(2);
  expect(latchpath(["solve", "ok.txt", "--svg", "ok.svg"], { cwd }).status).toBe(0);
  expect([
    readFileSync(join(cwd, "ok.txt"), "utf8"),
    parseXml(readFileSync(join(cwd, "ok.svg"), "utf8")).root.name,
  ]).toEqual(["@.>", "svg"]);
});

test("--watch checks again on a save", async () => {
  const cwd = folderWith({ "level.txt": "@.>" });
  const child = spawn(process.execPath, [MAIN, "check", "level.txt", "--watch", "--json"], { cwd });
  onTestFinished(() => child.kill());
  const statuses = [];
  for await (const chunk of child.stdout) {
    if (statuses.push(jsonLines(String(chunk))[0].status) === 2) break;
    writeFileSync(join(cwd, "level.txt"), "@##>");
  }
  expect(statuses).toEqual(["ok", "unsolvable"]);
});

test("a route that doubles back gets a lane each way, and a picture names the fatal move", () => {
  const [out, back] = layOutRoute(solve({ map: "a..@A>" }));
  expect(out.points[0].y).toBe(-back.points[0].y);
  expect(out.points[0].y).not.toBe(0);
  expect(parseXml(renderSvg(hostile, check(hostile))).text).toContain("the fatal move");
});

test("a picture of 1000×1000 cells is small, and its bitmap holds the walls", () => {
  const level = { map: sprinkle(new Random(1), scatter(new Random(1), 1000, 1000, 0.2), "@>") };
  const svg = renderSvg(level, solve(level));
  expect(svg.length).toBeLessThan(400_000);
  const png = Buffer.from(svg.match(/base64,([^"]+)/)[1], "base64");
  const firstRow = inflateSync(png.subarray(png.indexOf("IDAT") + 4, -16)).subarray(1, 1001);
  expect([...firstRow].map((color) => color !== 0)).toEqual([...level.map[0]].map((symbol) => symbol === "#"));
});

test("errors come first, like warnings are folded, and --strict fails on them", () => {
  const run = (...flags) => latchpath(["check", "-", ...flags], { input: "@zzz>" });
  expect(run()).toMatchObject({ status: 0, stdout: expect.stringContaining("And 2 more like it, at (2,0), (3,0).") });
  expect(run("--all-warnings").stdout.match(/^warning/gm)).toHaveLength(3);
  expect(JSON.parse(run("--json").stdout).findings).toHaveLength(3);
  expect([run("--strict").status, JSON.parse(run("--strict", "--json").stdout).passed]).toEqual([1, false]);
  expect(latchpath(["check", "-", "--strict"], { input: "a@A>" }).status).toBe(0);
  const level = JSON.stringify({ map: "@z>", expect: { cost: { max: 1 } } });
  expect(latchpath(["check", "-"], { input: level }).stdout).toMatch(/^error.*\nwarning/m);
});

/** Its verdict is immediate, and its best route out of reach. */
const SLOW = JSON.stringify({ map: fixture("keys/no-doors-1.txt"), breaks: 9 });

function startCheck(cwd, ...flags) {
  const child = spawn(process.execPath, [MAIN, "check", "level.json", ...flags], { cwd });
  onTestFinished(() => child.kill("SIGKILL"));
  return child;
}

test("the verdict is printed before the best route is known, and Ctrl-C keeps it and the report", async () => {
  const cwd = folderWith({ "level.json": SLOW });
  const child = startCheck(cwd, "--report", "out.html");
  let output = "";
  for await (const chunk of child.stdout) {
    if (output === "") child.kill("SIGINT");
    output += chunk;
  }
  expect(output).toMatch(/^OK: .*\n\n[\s\S]*Stopped before: the best route/);
  expect(readFileSync(join(cwd, "out.html"), "utf8")).toContain("1 passed");
});

test("under --watch, a save cancels the check that is running", async () => {
  const cwd = folderWith({ "level.json": SLOW });
  const child = startCheck(cwd, "--watch", "--json");
  child.stderr.once("data", () => writeFileSync(join(cwd, "level.json"), '{"map": "@##>"}'));
  for await (const chunk of child.stdout) {
    expect(jsonLines(String(chunk))[0].status).toBe("unsolvable");
    break;
  }
});
