// How the commands treat files, pipes, colours and Ctrl-C.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fixture, folderWith, IS_QUICK, latchpath, MAIN, PLAIN_ENV } from "../support/environment.js";
import { maze, Random, sprinkle } from "../support/random.js";

const WRONG_PROGRAM = ["--", "echo", "0"];
const FILES = { "long.txt": `@${".".repeat(5000)}>`, "trap.txt": ".+@$+>", "cave.tmj": fixture("format-1/cave.tmj") };

describe.skipIf(process.platform === "win32")("with a POSIX system's limits and signals", () => {
  test.each([
    [["solve", "long.txt", "--force", "--svg", "out"]],
    [["check", "trap.txt", "--force", "--svg", "out"]],
    [["check", "trap.txt", "--force", "--report", "out"]],
    [["convert", "long.txt", "--force", "-o", "out"]],
    [["init", "cave.tmj", "--force", "-o", "out"]],
  ])("%j leaves the old file whole if the disk fills up halfway", (words) => {
    const cwd = folderWith({ ...FILES, out: "earlier work" });
    const script = ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath, MAIN, ...words];
    const { status, stderr } = spawnSync("sh", script, { cwd, encoding: "utf8" });
    expect([status, stderr]).toEqual([2, expect.stringContaining("Cannot write out")]);
    expect(readFileSync(join(cwd, "out"), "utf8")).toBe("earlier work");
    expect(readdirSync(cwd)).toHaveLength(4);
  });

  test("a replaced file keeps its permissions, and a missing folder is named", () => {
    const cwd = folderWith({ ...FILES, out: "" });
    chmodSync(join(cwd, "out"), 0o600);
    expect(latchpath(["solve", "trap.txt", "--svg", "out"], { cwd }).status).toBe(0);
    expect(statSync(join(cwd, "out")).mode & 0o777).toBe(0o600);
    expect(latchpath(["solve", "trap.txt", "--svg", "no/out"], { cwd })).toMatchObject({
      status: 2,
      stdout: expect.stringContaining("Solved"),
      stderr: expect.stringContaining("no such folder"),
    });
  });

  test("a disk that fills up under standard output is reported", () => {
    const script = ["-c", 'ulimit -f 1; exec "$@" > out', "sh", process.execPath, MAIN, "convert", "long.txt"];
    const { status, stderr } = spawnSync("sh", script, { cwd: folderWith(FILES), encoding: "utf8" });
    expect([status, stderr]).toEqual([2, expect.stringContaining("Cannot write the output")]);
  });

  test("an endless input is refused", () => {
    expect(latchpath(["solve", "/dev/zero"])).toMatchObject({ status: 2, stderr: expect.stringContaining("256 MB") });
  });

  test("a pipe is written to, not replaced", () => {
    const words = [process.execPath, MAIN, "solve", "trap.txt", "--svg", "/dev/stdout"];
    const { stdout } = spawnSync("sh", ["-c", '"$@" | cat', "sh", ...words], { cwd: folderWith(FILES) });
    expect(String(stdout)).toContain("</svg>");
  });

  test.each([
    [["solve", "long.txt", "--json", "--svg", "out"], 0, true],
    [["check", "trap.txt", "long.txt", "--jobs", "2"], 1, false],
    [["convert", "long.txt"], 0, false],
    [["generate", "boj-2206"], 0, false],
    ...(IS_QUICK ? [] : [[["stress", "boj-2206", "--save", "out", ...WRONG_PROGRAM], 1, true]]),
    [["--help"], 0, false],
  ])("%j ends quietly on a closed pipe", async (words, status, savesFile) => {
    const cwd = folderWith(FILES);
    const child = spawn(process.execPath, [MAIN, ...words], { cwd });
    child.stdout.destroy();
    const [errors, [ending]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
    expect([errors.join(""), ending, readdirSync(cwd).includes("out")]).toEqual(["", status, savesFile]);
  });

  test("Ctrl-C ends a search with what is known", async () => {
    const map = sprinkle(new Random(1), maze(new Random(1), 161, 161, 50), "@abcdefghijklmnopqrstuvwxyz");
    const cwd = folderWith({ "hard.txt": map.join("\n") });
    // The hook says when the command begins to listen for the signal.
    const hook =
      'data:text/javascript,process.on("newListener", (name) => name === "SIGINT" && setImmediate(process.send.bind(process), 1))';
    const words = ["--import", hook, MAIN, "solve", "hard.txt", "--breaks", "6", "--json"];
    const child = spawn(process.execPath, words, { cwd, env: PLAIN_ENV, stdio: ["ignore", "pipe", "ignore", "ipc"] });
    child.once("message", () => child.kill("SIGINT"));
    const [output, [status]] = await Promise.all([child.stdout.toArray(), once(child, "close")]);
    expect([status, JSON.parse(output.join(""))]).toMatchObject([3, { status: "limit", limit: "stopped" }]);
  });

  test.each([
    [["solve", "trap.txt"]],
    [["check", "trap.txt"]],
    [["check", "trap.txt", "long.txt"]],
    [["judge", "boj-2206", "--explain"]],
    ...(IS_QUICK ? [] : [[["stress", "boj-2206", ...WRONG_PROGRAM]]]),
  ])("%j honours NO_COLOR", (words) => {
    const run = (env) => Object.values(latchpath(words, { cwd: folderWith(FILES), input: "1 3 000", env })).join();
    expect(run({ FORCE_COLOR: "1" })).toContain("\x1b[");
    expect(run({ FORCE_COLOR: "1", NO_COLOR: "1" })).not.toContain("\x1b");
  });
});
