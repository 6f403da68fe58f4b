// Imports point one way, and a game that only solves pays only for that.
import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { bundleOf } from "../bench/bundle.js";
import { fromRoot } from "./support/environment.js";

const ARCHITECTURE = readFileSync(fromRoot("docs/architecture.md"), "utf8");
/** The page lists the folders in their order. */
const LAYERS = [...ARCHITECTURE.matchAll(/^\| `src\/(\w+)\/`/gm)].map(([, folder]) => folder);

function importsIn(folder) {
  const files = readdirSync(fromRoot(folder), { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  return files.flatMap((name) => {
    const file = `${folder}/${name.replaceAll(sep, "/")}`;
    return [...readFileSync(fromRoot(file), "utf8").matchAll(/(?:from |import\()"([\w@.][^" ]*)"/g)].map(
      ([, target]) => ({
        file,
        target: target.startsWith(".") ? posix.join(posix.dirname(file), target) : target,
      }),
    );
  });
}

test("the architecture page lists every folder", () => {
  expect(readdirSync(fromRoot("src")).sort()).toEqual([...LAYERS, "index.ts"].sort());
});

test.each(LAYERS)("src/%s imports only from the folders before it", (layer) => {
  const allowed = LAYERS.slice(0, LAYERS.indexOf(layer) + 1);
  if (allowed.slice(0, -1).includes("api")) allowed.push("index.js");
  const isWrong = ({ target }) =>
    target.startsWith("src/") ? !allowed.includes(target.split("/")[1]) : target.startsWith("node:") && layer !== "cli";
  const imports = importsIn(`src/${layer}`);
  expect(imports.length).toBeGreaterThan(0);
  expect(imports.filter(isWrong)).toEqual([]);
});

/** Wording, decoding and a limit on input, which are no part of the engine. */
const PLUMBING = ["phrases", "lists", "text", "size-limits"].map((name) => `src/level/${name}.js`);

test.each(["judge", "stress"])("src/%s uses the engine only through its public interface", (layer) => {
  const isPrivate = ({ target }) => !/^src\/(index\.js|judge|stress|sample)/.test(target) && !PLUMBING.includes(target);
  expect(importsIn(`src/${layer}`).filter(isPrivate)).toEqual([]);
});

/** The page lists the folders of `search/` in their order too. Its own files come after them all. */
const SEARCH_LAYERS = [...ARCHITECTURE.matchAll(/^\| `search\/(\w+)\/`/gm)].map(([, folder]) => folder);

test("a folder of src/search imports only from the folders before it", () => {
  const folders = readdirSync(fromRoot("src/search")).filter((name) => !name.endsWith(".ts"));
  expect(folders.sort()).toEqual(SEARCH_LAYERS.toSorted());
  const rankOf = (path) => (path.split("/").length === 3 ? Infinity : SEARCH_LAYERS.indexOf(path.split("/")[2]));
  const isWrong = ({ file, target }) => target.startsWith("src/search/") && rankOf(target) > rankOf(file);
  expect(importsIn("src/search").filter(isWrong)).toEqual([]);
});

test("no imports go in a circle through a folder of src/search", () => {
  // Each import joins the two entries, folders or files, at which the two paths part.
  let edges = importsIn("src/search").map(({ file, target }) => {
    const [from, to] = [file, target].map((path) => path.replace(/\.[jt]s$/, "").split("/"));
    const depth = from.findIndex((name, index) => name !== to[index]) + 1;
    const isBetweenFiles = from.length === depth && to.length === depth;
    return isBetweenFiles ? [] : [from, to].map((names) => names.slice(0, depth).join("/"));
  });
  for (let before = Infinity; edges.length < before; ) {
    before = edges.length;
    const importers = new Set(edges.flatMap(([from]) => from ?? []));
    edges = edges.filter(([, to]) => importers.has(to));
  }
  expect(edges).toEqual([]);
});

test("the playground uses the package by its name", () => {
  expect(importsIn("playground").filter(({ target }) => target.startsWith("src/"))).toEqual([]);
});

test("createLevel and solve bring in no parser, renderer, checker or Node module", async () => {
  const { modules } = await bundleOf('export { createLevel, solve } from "latchpath";');
  const owners = modules.map((id) => /.*node_modules\/([^/]+)|.*\/dist\/(\w+)|.*/.exec(id).findLast(Boolean));
  expect([...new Set(owners)].sort()).toEqual([
    "api",
    "fastest-levenshtein",
    "game",
    "level",
    "rules",
    "sample",
    "search",
    "valibot",
    "wasm",
  ]);
});

test.each([
  ['export * from "latchpath/plain";', 34],
  ['export * from "latchpath/light";', 75],
  ['export { createLevel, solve } from "latchpath";', 145],
  ['export { parseLevel } from "latchpath/formats";', 150],
])("with esbuild, %s takes at most %i kB, gzipped", (contents, most) => {
  const stdin = { contents, resolveDir: fromRoot("") };
  const [bundle] = buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false }).outputFiles;
  expect(gzipSync(bundle.contents).length).toBeLessThanOrEqual(most * 1000);
});

test("parseLevel brings in no search", async () => {
  const { modules } = await bundleOf('export { parseLevel } from "latchpath/formats";');
  expect(modules.filter((id) => /\/dist\/(search|check)\//.test(id))).toEqual([]);
});
