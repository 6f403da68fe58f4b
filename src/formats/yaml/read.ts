/** Reads YAML, refusing the spellings in which it would quietly drop or join parts of a level. */
import { type Document, isScalar, isSeq, type Scalar, visit } from "yaml";
import { LevelError } from "../../level/errors.js";
import { placeIn } from "../../level/text.js";
import { checkExpansion, parseDocuments } from "./bounded.js";
import { findMap } from "./plain-map.js";

const QUOTE = 'Put symbols and rows of the map in quotes, as in "#": {wall: true}, or write the map after "map: |".';
/** Stands in for a map that was read apart. */
const STAND_IN = ' "@"';

type Refuse = (offset: number, cause: string, cure: string) => never;

/** Programs fold a row at a blank once it is about this long. A person who breaks a line means a new row. */
const FOLDED_LENGTH = 60;

/** The shortest line of a scalar that YAML joins to the next with a blank, or Infinity. */
function shortestJoined(text: string, { range, type }: Scalar): number {
  const source = range && type !== "BLOCK_LITERAL" ? text.slice(range[0], range[1]).trim() : "";
  const lines = source
    .split("\n")
    .slice(type === "BLOCK_FOLDED" ? 1 : 0)
    .map((line) => line.trim());
  const isJoined = (line: string, index: number): boolean =>
    line !== "" && Boolean(lines[index + 1]) && !(type === "QUOTE_DOUBLE" && /\\n?$/.test(line));
  return lines.filter(isJoined).reduce((least, { length }) => Math.min(least, length), Infinity);
}

function checkMap(text: string, document: Document, refuse: Refuse): void {
  const map = document.get("map", true);
  const isJoined = (node: Scalar, hasRows: boolean): boolean =>
    shortestJoined(text, node) < (hasRows ? FOLDED_LENGTH : Infinity);
  if (isScalar(map)) {
    const isAltered = map.type === "PLAIN" && (map.comment ?? map.commentBefore) !== undefined;
    const hasRows = typeof map.value === "string" && map.value.trim().includes("\n") && map.type !== "BLOCK_FOLDED";
    if (map.value === null || isAltered || isJoined(map, hasRows) || hasMark(map, document))
      refuse(map.range?.[0] ?? 0, "the rows of the map would be joined or read as comments", 'Begin it with "map: |".');
  }
  const rows = isSeq(map) ? map.items : [];
  for (const row of rows) {
    if (!isScalar(row)) continue;
    const start = row.range?.[0] ?? 0;
    if (isJoined(row, rows.length > 1))
      refuse(start, "this row would be joined to the next line", 'Begin each row with "- ".');
    const isText = typeof row.value === "string" && row.comment === undefined && !hasMark(row, document);
    const isCell = typeof row.value === "number" && String(row.value) === row.source && document.has("width");
    if (row.type === "PLAIN" && !isText && !isCell)
      refuse(start, "this row of the map would be read as a number or a comment, or lose its start", QUOTE);
  }
}

/** An entry for the symbol "#" that lacks its quotes is a comment. Within the map's own text it is none. */
function checkHiddenEntries(text: string, document: Document, refuse: Refuse): void {
  const map = document.get("map", true);
  const [from, to] = (isScalar(map) && map.type === "BLOCK_LITERAL" && map.range) || [0, 0];
  for (const { index } of text.includes("#:") ? text.matchAll(/^ +#:[ \t]*(\{|(#.*)?\n +\w+:)/gm) : []) {
    if (index < from || index >= to)
      refuse(text.indexOf("#", index), "# begins a comment, which hides this entry", QUOTE);
  }
}

/** In `& ..` or `! ..` without quotes, the first symbols become an anchor or a tag. A real anchor has an alias. */
function hasMark(node: Scalar, document: Document): boolean {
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
        if (isScalar(key) && key.value === "<<" && key.type === "PLAIN")
          refuse(
            key.range?.[0] ?? 0,
            "merging with << is not part of YAML 1.2",
            "Write the fields out, or use the whole alias.",
          );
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
  const [document, second] = parseDocuments(text, placeOf);
  checkHiddenEntries(text, document, refuse);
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
  findMap(withLineFeeds(text), 1);
}

export function readYaml(original: string): unknown {
  const text = withLineFeeds(original);
  const placeOf = (offset: number): string => placeIn(text, offset);
  const span = findMap(text);
  if (span?.map === undefined) return readWhole(text, placeOf);
  const { from, to, map } = span;
  const shift = to - from - STAND_IN.length;
  const rest = readWhole(text.slice(0, from) + STAND_IN + text.slice(to), (offset) =>
    placeOf(offset < from + STAND_IN.length ? offset : offset + shift),
  );
  const isField = (rest as { map?: unknown } | null)?.map === "@";
  return isField ? { ...(rest as object), map } : readWhole(text, placeOf);
}
