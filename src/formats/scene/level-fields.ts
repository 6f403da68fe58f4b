/** The level fields that a Tiled map or an LDtk level states in its own properties. */
import { LevelError } from "../../level/errors.js";
import { show, suggest } from "../../level/phrases.js";
import { fields } from "../../level/schema.js";
import type { LevelDocument } from "../../level/types.js";
import { validate } from "../../level/validate.js";
import { RULES } from "../../rules/index.js";
import { fieldNamed, readValue } from "../field-text.js";
import { describeUnread, orWaive } from "./doubts.js";
import { unprefixed } from "./mapping.js";
import { isEmpty } from "./match.js";
import type { Reading } from "./reading.js";
import { slipsIn } from "./unread.js";

const schema = fields(RULES.levelFields);

/** Here "fuel: 1" is a count and "a, b" a list, although either would pass for one item's name. */
function bracketed(value: unknown): unknown {
  if (typeof value !== "string" || /^\s*[[{]/.test(value)) return value;
  return value.includes(":") ? `{${value}}` : value.includes(",") ? `[${value}]` : value;
}

export function levelFieldsOf(reading: Reading): Partial<LevelDocument> {
  const stated: Record<string, unknown> = {};
  const properties = [...reading.scenes].flatMap((scene) =>
    (scene.properties ?? []).map((entry) => [scene, ...entry] as const),
  );
  for (const [scene, property, raw] of properties) {
    for (const unread of slipsIn([[property, raw]]))
      reading.doubt("unread-property", scene, undefined, () => describeUnread(unread, "the map"));
    const name = unprefixed(property);
    if (name === undefined || isEmpty(raw)) continue;
    const field = fieldNamed(RULES.levelFields, name);
    if (field === undefined) {
      const cure = suggest(name, Object.keys(RULES.levelFields));
      const message = `The map's property ${show(property)} names no level field, and was left out. ${cure} ${orWaive("Rename it, move it", "unread-property")}`;
      reading.doubt("unread-property", scene, undefined, () => message);
      continue;
    }
    const value = readValue(RULES.levelFields[field], bracketed(raw));
    if (field in stated && JSON.stringify(stated[field]) !== JSON.stringify(value)) {
      throw new LevelError(
        "bad-value",
        `The levels are read as one map, but differ in ${show(property)}. Make them agree, or pick one with --level.`,
      );
    }
    stated[field] = value;
  }
  validate(schema, stated, "(the map's properties)");
  return stated;
}
