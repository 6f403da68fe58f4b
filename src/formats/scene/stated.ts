/** The tile fields that are stated for a thing: by the first rule that matches it, or by the conventions. */

import { LevelError } from "../../level/errors.js";
import { show, suggest, textOf } from "../../level/phrases.js";
import { RULES } from "../../rules/index.js";
import { fieldNamed, tileFieldTakes } from "../field-text.js";
import { type Mapping, type Rule, unprefixed } from "./mapping.js";
import { type Captures, isEmpty, matches, propertyOf } from "./match.js";
import { isSought, Sought } from "./other-end.js";
import { fill } from "./placeholders.js";
import { describeThing, type Thing } from "./scene.js";

// These two lists never grow, so that a new version cannot change the meaning of a saved map.
const BY_NAME = new Map([
  ["wall", "wall"],
  ["start", "start"],
  ["player", "start"],
  ["exit", "exit"],
]);
export const BARE_FIELDS = ["gives", "needs", "forbids", "spends", "toll", "toggles", "checkpoint", "teleport"];

const PATROL = "latchpath_patrol";

/** What "{self}" is until it is known whether anything refers to the thing. */
export const SELF = Symbol("self");

export interface Stated {
  readonly rule: Rule | undefined;
  readonly fields: Readonly<Record<string, unknown>>;
  /** The flags that are set to false outright, which takes them from what lies below. */
  readonly clears: readonly string[];
  readonly patrol: unknown;
}

/** The conventions for a thing, as the tile of a rule would say them. */
export function conventionsFor({ name = "", classes, shape, properties }: Thing): NonNullable<Rule["tile"]> {
  const words = (shape ?? [name, ...classes]).map((word) => BY_NAME.get(word.trim().toLowerCase()));
  const tile: Record<string, unknown> = {};
  for (const word of words) if (word !== undefined && (shape === undefined || word === "wall")) tile[word] = true;
  for (const [key, value] of shape === undefined ? properties : [])
    if (BARE_FIELDS.includes(key.toLowerCase()) && !isEmpty(value)) tile[key.toLowerCase()] = `{${key}}`;
  return tile;
}

/** The fields whose text is a list of items, or whose keys are. */
const LISTS = Object.keys(RULES.tileFields).filter(
  (field) => field === "sets" || (field !== "meta" && tileFieldTakes(field, "a name") && tileFieldTakes(field, [])),
);

function fieldFor(property: string, named: string, thing: Thing): string {
  const field = fieldNamed(RULES.tileFields, named);
  if (field !== undefined) return field;
  const cure = fieldNamed(RULES.levelFields, named)
    ? `It is a field of the level, so put it on the map itself, or use "${PATROL}" for a guard.`
    : suggest(named, [...Object.keys(RULES.tileFields), "patrol"]);
  throw new LevelError(
    "unknown-field",
    `The property ${show(property)} of ${describeThing(thing)} names no tile field. ${cure}`,
  );
}

function firstMatch({ rules }: Mapping, thing: Thing): { rule?: Rule; parts?: Captures } {
  for (const rule of rules ?? []) {
    const parts = matches(rule.match, thing);
    if (parts !== undefined) return { rule, parts };
  }
  return {};
}

/** A rule replaces the conventions. A property with the prefix has the last word. */
export function statedFor(mapping: Mapping, thing: Thing): Stated {
  const { rule, parts } = firstMatch(mapping, thing);
  const own: Record<string, unknown> = { self: SELF, name: thing.name, class: thing.classes[0] };
  const lookUp = (name: string): unknown =>
    parts?.get(name) ??
    (name === "self" ? undefined : propertyOf(thing, name)) ??
    (Object.hasOwn(own, name) ? own[name] : undefined);
  const template: Record<string, unknown> = rule === undefined ? conventionsFor(thing) : (rule.tile ?? {});
  const fields = Object.fromEntries(
    Object.entries(template).map(([name, part]) => [
      name,
      name === "teleport" && isSought(part) ? new Sought(part, lookUp) : fill(part, lookUp, LISTS.includes(name)),
    ]),
  );
  const clears = new Set(Object.keys(template).filter((name) => template[name] === false));
  let patrol = fill(rule?.patrol, lookUp);
  for (const [property, value] of thing.properties) {
    const named = unprefixed(property);
    if (named === undefined || isEmpty(value)) continue;
    if (property.toLowerCase() === PATROL) {
      patrol = value;
      continue;
    }
    const field = fieldFor(property, named, thing);
    fields[field] = value;
    if (textOf(value).trim().toLowerCase() === "false") clears.add(field);
    else clears.delete(field);
  }
  return { rule, fields, clears: [...clears], patrol };
}

/** Whether a thing means anything, short of following its references. */
export function isRecognised(mapping: Mapping, thing: Thing): boolean {
  const { fields, patrol } = statedFor(mapping, thing);
  return Object.keys(fields).length > 0 || !isEmpty(patrol);
}

export function isStart(mapping: Mapping, thing: Thing): boolean {
  return textOf(statedFor(mapping, thing).fields.start).toLowerCase() === "true";
}
