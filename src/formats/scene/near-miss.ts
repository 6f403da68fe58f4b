/** A thing that no rule takes may be meant as scenery, unless a rule or a convention would take it but for a slip in a name. */

import { show, textOf } from "../../level/phrases.js";
import { isSlip } from "../../level/slips.js";
import type { Doubt } from "../../level/types.js";
import { orWaive } from "./doubts.js";
import type { Rule } from "./mapping.js";
import { isEmpty, type Match, matches } from "./match.js";
import { describeThing, type Thing } from "./scene.js";
import { BARE_FIELDS, conventionsFor } from "./stated.js";

/** These are a slip away from "wall", and are words of their own. */
const NO_WALLS = /^(all|well|will|wail|wally)$/i;

function textsOf({ layer, setting, classes, name, tileset, value, shape, properties }: Thing): string[] {
  const around = [setting?.groups, setting?.layerClasses, [...(setting?.properties ?? [])]];
  const all = [layer, name, tileset, value, classes, shape, [...properties], around].flat(4);
  return all.filter((word): word is string => typeof word === "string");
}

/** Each copy of a match, or of a part of one, that has one name changed to one of the words. */
function* respellings(part: unknown, words: readonly string[]): Generator<{ mended: unknown; slip: string }> {
  if (typeof part === "string") {
    // Of a pattern, the text before the first wildcard is compared with the beginnings of the words.
    const [, written, rest] = /^([^*{]*)(.*)$/s.exec(part) as RegExpExecArray;
    const beginningsOf = (word: string): string[] => [-1, 0, 1].map((more) => word.slice(0, written.length + more));
    for (const word of rest === "" ? words : words.flatMap(beginningsOf))
      if (isSlip(written, word)) yield { mended: word + rest, slip: `${show(part)} for ${show(word + rest)}` };
  } else if (Array.isArray(part)) {
    for (const one of part) yield* respellings(one, words);
  } else if (typeof part === "object" && part !== null) {
    for (const [key, value] of Object.entries(part)) {
      for (const { mended, slip } of respellings(value, words)) yield { mended: { ...part, [key]: mended }, slip };
    }
  }
}

function* respeltMatches(match: Match, words: readonly string[]): Generator<{ mended: unknown; slip: string }> {
  yield* respellings(match, words);
  for (const name of Object.keys(match.properties ?? {})) {
    const { [name]: wanted, ...others } = match.properties ?? {};
    for (const { mended, slip } of respellings(name, words))
      yield { mended: { ...match, properties: { ...others, [mended as string]: wanted } }, slip };
  }
}

/** `unmatched` are the things that no rule took. `number` counts from 1. */
export function nearMissOf({ match }: Rule, number: number, unmatched: Iterable<Thing>): Doubt | undefined {
  for (const thing of unmatched) {
    for (const { mended, slip } of respeltMatches(match, textsOf(thing))) {
      if (matches(mended as Match, thing) === undefined) continue;
      const cause = `Rule ${number} of the mapping misses ${describeThing(thing)}, since it has ${slip}`;
      const cure = orWaive('Spell them alike, give the rule "optional: true"', "ambiguous-input");
      return { code: "ambiguous-input", message: `${cause}. ${cure}` };
    }
  }
  return undefined;
}

const partsOf = (value: unknown): string[] =>
  textOf(value)
    .split(",")
    .map((part) => part.trim());

/**
 * Slips in the names that need no set-up. A game has names of its own, such as "tool" beside "toll", so a slip counts only
 * where the level spells the name rightly elsewhere, or the value is one of its items. A lost start or exit shows by itself.
 */
export function* nearMissesOfConventions(unmatched: readonly Thing[]): Generator<Doubt> {
  const used = new Set(unmatched.flatMap((thing) => Object.keys(conventionsFor(thing))));
  const stated = unmatched.flatMap(({ properties }) => [...properties].filter(([key]) => used.has(key.toLowerCase())));
  const items = new Set(stated.flatMap(([, value]) => (typeof value === "string" ? partsOf(value) : [])));
  const doubt = (thing: Thing, written: string, meant: string): Doubt => {
    const cause = `${show(written)} of ${describeThing(thing)} was not read as ${show(meant)}`;
    return {
      code: "ambiguous-input",
      message: `${cause}. ${orWaive("Spell it so, match it in an optional rule", "ambiguous-input")}`,
    };
  };
  for (const thing of used.size === 0 ? [] : unmatched) {
    const own = conventionsFor(thing);
    const names =
      used.has("wall") && Object.keys(own).length === 0 ? (thing.shape ?? [thing.name ?? "", ...thing.classes]) : [];
    const wall = names.find((name) => isSlip(name, "wall") && !NO_WALLS.test(name));
    if (wall !== undefined) yield doubt(thing, wall, "wall");
    for (const [key, value] of thing.shape === undefined ? thing.properties : []) {
      const meant = isEmpty(value) ? undefined : BARE_FIELDS.find((field) => !(field in own) && isSlip(key, field));
      if (meant !== undefined && (used.has(meant) || partsOf(value).some((part) => items.has(part))))
        yield doubt(thing, key, meant);
    }
  }
}
