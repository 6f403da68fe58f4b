// The JSON Schemas that the build writes agree with the validators.
import { readdirSync, readFileSync } from "node:fs";
import Ajv from "ajv";
import { load } from "js-yaml";
import { expect, test } from "vitest";
import { createLevel } from "../../src/index.js";
import { forSeeds } from "../support/agree.js";
import { fromRoot, refusal } from "../support/environment.js";
import { mixedLevel } from "../support/random.js";

const read = (path) => load(readFileSync(fromRoot(path), "utf8"));
const [levelSchema, mappingSchema] = ["level", "mapping"].map((name) => read(`schemas/${name}.schema.json`));
const [isLevel, isMapping] = [levelSchema, mappingSchema].map((schema) => new Ajv().compile(schema));
const stored = ["examples", "test/fixtures/format-1"].flatMap((folder) =>
  readdirSync(fromRoot(folder), { recursive: true })
    .filter((name) => /\.(json|ya?ml)$/.test(name) && !name.startsWith("playground"))
    .map((name) => `${folder}/${name}`),
);

test.each(stored)("%s fits its schema", (path) => {
  const fits = path.includes(".latchpath.") ? isMapping : isLevel;
  expect(fits(read(path)), JSON.stringify(fits.errors)).toBe(true);
});

test("random levels fit", () => {
  forSeeds(300, (random) => expect(isLevel(JSON.parse(JSON.stringify(mixedLevel(random))))).toBe(true));
});

test.each([
  { map: undefined },
  { map: 5 },
  { map: ["@>", [0, 1]] },
  { brakes: 1 },
  { format: 2 },
  { moves: 6 },
  { breaks: 1.5 },
  { legend: { x: { cost: -1 } } },
  { legend: { x: { slide: "up-left" } } },
  { legend: { x: { becomes: { gives: "a" } } } },
  { map: "@x>", legend: { x: { becomes: { becomes: { gives: "a" } } } } },
  { legend: { x: { cycle: [] } } },
  { caps: { key: -1 } },
  { wait: "yes" },
  { patrols: [[]] },
  { legend: { x: { gives: { key: -1 } } } },
  { cells: [{ x: 0, enter: "north" }] },
  { expect: { waive: [{ code: "trap" }] } },
])("%j is refused by the schema and by createLevel", (fields) => {
  const document = { map: "@>", ...fields };
  expect([isLevel(document), refusal(() => createLevel(document)) === "accepted"]).toEqual([false, false]);
});

test.each([[{ rule: [] }], [{ rules: [{ tile: {} }] }], [{ rules: [{ match: {}, tile: { wal: true } }] }]])(
  "%j is no mapping",
  (mapping) => expect(isMapping(mapping)).toBe(false),
);

test("an editor can show what each field means", () => {
  const rule = mappingSchema.properties.rules.anyOf[0].items;
  for (const { properties } of [levelSchema, levelSchema.properties.legend.additionalProperties, mappingSchema, rule]) {
    for (const [name, { description }] of Object.entries(properties))
      expect(description, name).toMatch(/^(?!Must be)./);
  }
});
