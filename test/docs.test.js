// The samples in the manual run, and print what their comments say.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseLevel, parseMapping } from "../src/formats/index.js";
import { createLevel } from "../src/index.js";
import { fromRoot, PLAIN_ENV } from "./support/environment.js";

const pages = [
  "README.md",
  ...readdirSync(fromRoot("docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];
const samples = (language) =>
  pages.flatMap((page) =>
    [...readFileSync(fromRoot(page), "utf8").matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(
      ([, code]) => [page, code],
    ),
  );
const node = (words, input) =>
  spawnSync(process.execPath, words, {
    cwd: fromRoot(""),
    input,
    env: { ...PLAIN_ENV, FORCE_COLOR: "0" },
    encoding: "utf8",
  });

test.each(samples("js"))("a program in %s", (_, code) => {
  const promised = [...code.matchAll(/^console\.log.*\/\/ (.*)$/gm)].map(([, line]) => `${line}\n`);
  expect(node(["--input-type=module"], code)).toMatchObject({ status: 0, stdout: promised.join("") });
});

test.each(samples("yaml"))("a document in %s", (_, code) => {
  expect(
    code.includes("rules:") ? parseMapping(code).rules.length : createLevel(parseLevel(code)).width,
  ).toBeGreaterThan(0);
});

test("the game loop ends with the hero out", () => {
  expect(node(["examples/game-loop.js"]).stdout).toMatch(/picked-up[\s\S]*The hero is out.\n$/);
});
