/** The shapes of documents and queries. Each description completes the sentence "… must be". */
import * as v from "valibot";
import { DIRECTIONS } from "./directions.js";
import { FINDING_CODES } from "./types.js";

export const FORMAT_VERSION = 1;

export function described(schema: v.GenericSchema, text: string): v.GenericSchema {
  return v.pipe(schema, v.description(text));
}

export function field(schema: v.GenericSchema, text: string): v.GenericSchema {
  return v.optional(described(schema, text));
}

/** To valibot a list, a Set or a Map is an object without fields, which would pass for an empty one. */
function plain(schema: v.GenericSchema): v.GenericSchema {
  return v.pipe(
    v.unknown(),
    v.check((value) => typeof value !== "object" || value === null || !(Symbol.iterator in value)),
    schema,
  );
}

/** An object with these fields and no others. */
export const fields = (entries: v.ObjectEntries): v.GenericSchema => plain(v.strictObject(entries));
export const record = (key: v.GenericSchema<string>, value: v.GenericSchema): v.GenericSchema =>
  plain(v.record(key, value));

const coordinate = described(v.pipe(v.number(), v.safeInteger()), "a whole number");
export const flag = field(v.boolean(), "true or false");
const name = v.pipe(v.string(), v.nonEmpty());
export const callback = field(v.function(), "a function");
const anything = v.optional(v.unknown());
const POINT = "a point such as {x: 2, y: 0}";

export const countSchema = described(v.pipe(v.number(), v.safeInteger(), v.minValue(0)), "a whole number, 0 or more");

const namesSchema = described(v.array(described(name, "an item name in quotes")), "a list of item names");

/** Further fields are allowed, so that a game can pass its own objects as points. */
export const pointSchema = described(v.object({ x: coordinate, y: coordinate }), POINT);
const points = v.array(pointSchema);

export const items = field(
  v.union([name, v.array(name), record(name, countSchema)]),
  "an item name, a list of names, or {name: count} with whole counts of 0 or more",
);
const direction = v.picklist(DIRECTIONS);
const directions = field(v.union([direction, v.array(direction)]), `one or a list of ${DIRECTIONS.join(", ")}`);

export const tileFields = {
  wall: flag,
  unbreakable: flag,
  cost: field(v.pipe(v.number(), v.finite(), v.gtValue(0)), "a finite number above 0"),
  start: flag,
  exit: flag,
  gives: items,
  needs: items,
  forbids: field(v.union([name, v.array(name)]), "an item name or a list of names"),
  spends: items,
  toll: items,
  toggles: field(name, "one item name"),
  group: field(name, "a name"),
  checkpoint: field(v.pipe(v.number(), v.finite()), "a number"),
  enter: directions,
  leave: directions,
  teleport: field(v.union([name, pointSchema]), `${POINT}, or a symbol of the map in quotes`),
  meta: anything,
};

export const tileSchema = described(fields(tileFields), "a tile such as {wall: true}, or {} for floor");

export const limit = field(v.pipe(v.number(), v.minValue(0)), "a number, 0 or more");
const waiver = fields({
  code: described(v.picklist(FINDING_CODES), `one of ${FINDING_CODES.join(", ")}`),
  at: v.optional(pointSchema),
  reason: field(v.string(), "text"),
});
const side = field(v.pipe(v.number(), v.safeInteger(), v.minValue(1)), "a whole number, 1 or more");

/** The fields that a mapping file can set too. */
export const ruleFields = {
  inventory: items,
  breaks: v.optional(countSchema),
  moves: field(v.picklist([4, 8]), "4 or 8"),
  diagonal: field(v.pipe(v.number(), v.minValue(1), v.maxValue(2)), "a number from 1 to 2"),
  corners: field(v.picklist(["never", "one", "always"]), '"never", "one" or "always"'),
  collect: field(v.union([v.literal("all"), v.array(name)]), '"all" or a list of item names'),
  expect: field(
    fields({
      cost: field(fields({ min: limit, max: limit }), "a range such as {min: 20, max: 40}"),
      required: v.optional(namesSchema),
      waive: field(
        v.array(described(waiver, 'a waiver such as {code: "softlock", at: {x: 2, y: 0}}')),
        "a list of waivers",
      ),
    }),
    "an object with any of cost, required and waive",
  ),
  $schema: anything,
};

export const documentSchema = described(
  fields({
    format: field(v.literal(FORMAT_VERSION), `the number ${FORMAT_VERSION}`),
    // The map is checked as it is read, in a single pass.
    map: described(v.nonNullish(v.unknown()), "text, a list of rows, or a matrix"),
    width: side,
    height: side,
    origin: v.optional(pointSchema),
    legend: field(record(v.string(), tileSchema), "an object that gives a tile for each symbol"),
    cells: field(
      v.array(described(fields({ x: coordinate, y: coordinate, ...tileFields }), "a tile with x and y")),
      "a list of tiles, each with x and y",
    ),
    ...ruleFields,
    name: anything,
    meta: anything,
  }),
  "an object with a map",
);

export const querySchema = described(
  fields({
    from: v.optional(pointSchema),
    inventory: items,
    breaks: v.optional(countSchema),
    to: field(v.union([pointSchema, v.pipe(points, v.nonEmpty())]), `${POINT}, or a list of at least one`),
    via: field(points, "a list of points"),
    state: field(
      fields({
        at: pointSchema,
        inventory: items,
        entered: field(points, "a list of points"),
        broken: field(points, "a list of points"),
        checkpoints: v.optional(countSchema),
        via: v.optional(countSchema),
      }),
      "an object with at least the point `at`",
    ),
    limits: field(fields({ ms: limit, memoryMb: limit, states: limit }), "an object such as {ms: 100}"),
    omitPath: flag,
    avoid: field(
      v.array(
        described(
          v.object({
            x: coordinate,
            y: coordinate,
            cost: field(v.pipe(v.number(), v.minValue(0)), "an extra cost, 0 or more"),
          }),
          POINT,
        ),
      ),
      "a list of points, each with an extra cost or without",
    ),
    nearest: flag,
    stableRoute: flag,
    verdictOnly: flag,
  }),
  "an object such as {to: {x: 2, y: 0}}",
);
