/** Properties that are meant for Latchpath, but that stand or are spelt so that nothing reads them. */

import { nearestName, show } from "../../level/phrases.js";
import { RULES } from "../../rules/index.js";
import { fieldNamed, tileFieldTakes } from "../field-text.js";
import { unprefixed } from "./mapping.js";
import type { Thing, Unread } from "./scene.js";

const NAME = "latchpath";

/** Also with a slip in the prefix, as in "latchpath-cost" or "lachpath_cost". */
export function isMeantForUs(name: string): boolean {
  const text = name.trim().toLowerCase();
  if (/^latch[\W_]?path./.test(text)) return true;
  const [word, rest] = text.split(/[\W_](.*)/s);
  // "patch_path" and "watchpath_id" are a game's own.
  return rest !== undefined && fieldNamed(RULES.tileFields, rest) !== undefined && nearestName(word, [NAME]) === NAME;
}

function membersOf(value: unknown): [string, unknown][] {
  return typeof value === "object" && value !== null ? Object.entries(value) : [];
}

/** All that are meant for Latchpath, at any depth, in a place where none is read. */
export function* strayIn(properties: Iterable<readonly [string, unknown]>, where: string): Generator<Unread> {
  for (const [name, value] of properties) {
    if (isMeantForUs(name)) yield { name, cause: `it stands ${where}`, cure: "Put it on a tile, an object or the map" };
    yield* strayIn(membersOf(value), where);
  }
}

/** Those that are not read although others in their place are. */
export function* slipsIn(properties: Iterable<readonly [string, unknown]>): Generator<Unread> {
  for (const [name, value] of properties) {
    const named = unprefixed(name);
    if (named === undefined && isMeantForUs(name))
      yield { name, cause: 'its name does not begin with "latchpath_"', cure: "Rename it" };
    if (named === undefined) yield* strayIn(membersOf(value), `inside the property ${show(name)}`);
    else if (value === "" && isFlag(named)) yield { name, cause: "it has no value", cure: "Make it true or false" };
  }
}

function isFlag(named: string): boolean {
  const field = fieldNamed(RULES.tileFields, named);
  return field !== undefined && tileFieldTakes(field, true) && !tileFieldTakes(field, "left");
}

/** Those of a layer that name no tile field. They show even while the layer is empty. */
export function* misnamedIn(properties: Iterable<readonly [string, unknown]>, layer: string): Generator<Unread> {
  for (const [name] of properties) {
    const named = unprefixed(name)?.toLowerCase();
    if (named === undefined || named === "patrol" || fieldNamed(RULES.tileFields, named) !== undefined) continue;
    const cause = `it stands on the layer ${show(layer)} and names no tile field`;
    yield { name, cause, cure: "Rename it, or put it on the map" };
  }
}

/** LDtk's values and tiles have no fields, so people try a name, a tag or a tile's custom data. */
export function* labelsOf({ name, classes, tags = [], properties }: Thing): Generator<Unread> {
  const data = properties.get("data");
  const words = typeof data === "string" ? (data.match(/[\w-]+/g) ?? []) : [];
  const labels = [name ?? "", ...classes, ...tags, ...words].filter((label) => !label.includes(" "));
  for (const label of labels.filter(isMeantForUs))
    yield { name: label, cause: "it is a name, a tag or a text, not a property", cure: "Match it in a mapping" };
}
