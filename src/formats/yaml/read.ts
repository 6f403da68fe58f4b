/** Reads YAML, refusing the spellings in which it would quietly drop or join parts of a level. */
import { type Document, isScalar, isSeq, visit } from "yaml";
import { LevelError } from "../../level/errors.js";
import { placeIn } from "../../level/text.js";
import { checkExpansion, parseDocuments } from "./bounded.js";
import { findMap } from "./plain-map.js";

const QUOTE = 'Put symbols and rows of the map in quotes, as in "#": {wall: true}, or write the map after "map: |".';
/** Stands in for a map that was read apart. */
const STAND_IN = ' "@"';

type Refuse = (offset: number, cause: string, cure: string) => never;

function checkMap(text: string, document: Document, refuse: Refuse): void {
  const map = document.get("map", true);
  if (isScalar(map) && map.range) {
    const source = text.slice(map.range[0], map.range[1]).trim();
    const spansLines = source.split("\n", 3).length > (map.type === "BLOCK_FOLDED" ? 2 : 1);
    const keepsLines = map.type === "BLOCK_LITERAL" || (map.type === "QUOTE_DOUBLE" && source.includes("\\n"));
    const isAltered = map.type === "PLAIN" && (map.comment ?? map.commentBefore) !== undefined;
    if (map.value === null || isAltered || (spansLines && !keepsLines) || hasMark(map, document))
      refuse(map.range[0], "the rows of the map would be joined or read as comments", 'Begin it with "map: |".');
  }
  for (const row of isSeq(map) ? map.items : []) {
    if (!isScalar(row) || row.type !== "PLAIN") continue;
    const isText = typeof row.value === "string" && row.comment === undefined && !hasMark(row, document);
    if (!isText && !(typeof row.value === "number" && document.has("width")))
      refuse(
        row.range?.[0] ?? 0,
        "this row of the map would be read as a number or a comment, or lose its start",
        QUOTE,
      );
  }
}

/** In `& ..` or `! ..` without quotes, the first symbols become an anchor or a tag. A real anchor has an alias. */
function hasMark(node: { type?: string; anchor?: string; tag?: string }, document: Document): boolean {
  if (node.type !== "PLAIN" || node.anchor === undefined) return node.type === "PLAIN" && node.tag === "!";
  let isUsed = false;
  visit(document, {
    Alias(_, alias): void {
      isUsed ||= alias.source === node.anchor;
    },
  });
  return !isUsed;
}

function checkKeys(document: Document, refuse: Refuse): void {
  visit(document, {
    Map(_, { items }): void {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (isScalar(key) && seen.size === seen.add(key.value).size)
          refuse(key.range?.[0] ?? 0, "this key is used twice", "Keep one of the two.");
      }
    },
  });
}

function readWhole(text: string, placeOf: (offset: number) => string): unknown {
  const refuse: Refuse = (offset, cause, cure) => {
    throw new LevelError("syntax", `Invalid YAML at ${placeOf(offset)}: ${cause}. ${cure}`);
  };
  const hidden = text.includes("#:") ? text.search(/^ +#: *(\{.*\}|\n +\w+: .*)[ \t]*$/m) : -1;
  if (hidden >= 0) refuse(text.indexOf("#", hidden), "# begins a comment, which hides this entry", QUOTE);
  const [document, second] = parseDocuments(text, placeOf);
  const [fault] = [...document.errors, ...document.warnings];
  if (fault !== undefined) refuse(fault.pos[0], fault.message.replace(/\.$/, ""), `Check the indentation. ${QUOTE}`);
  if (second !== undefined) refuse(second.range[0], "a second document begins", "Keep one level in each file.");
  checkKeys(document, refuse);
  checkMap(text, document, refuse);
  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: -1 });
  } catch (error) {
    throw new LevelError("syntax", `Invalid YAML: ${(error as Error).message}. Put any symbol "*" in quotes.`);
  }
  checkExpansion(value, text.length);
  return value;
}

const withLineFeeds = (text: string): string => (text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text);

/** The text may be cut short. */
export function checkYamlSize(text: string): void {
  findMap(withLineFeeds(text));
}

export function readYaml(original: string): unknown {
  const text = withLineFeeds(original);
  const span = findMap(text);
  if (span?.map === undefined) return readWhole(text, (offset) => placeIn(text, offset));
  const { from, to, map } = span;
  const shift = to - from - STAND_IN.length;
  const rest = readWhole(text.slice(0, from) + STAND_IN + text.slice(to), (offset) =>
    placeIn(text, offset < from + STAND_IN.length ? offset : offset + shift),
  );
  const isField = (rest as { map?: unknown } | null)?.map === "@";
  return isField ? { ...(rest as object), map } : readWhole(text, (offset) => placeIn(text, offset));
}
