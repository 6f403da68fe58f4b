/** Reads YAML, refusing the spellings in which it would quietly drop or join parts of a level. */
import * as yaml from "js-yaml";
import { countSymbols, MAX_CELLS, MAX_DEPTH, tooDeep, tooManyCells } from "../../level/size-limits.js";
import { placeIn } from "../../level/text.js";
import type { LevelDocument } from "../../level/types.js";
import { checkDrawnMap, checkMapField, type WrittenMap } from "./drawn-maps.js";
import { eventsOf, matchAt } from "./events.js";
import { explain, invalid, QUOTE } from "./explain.js";
import { checkExpansion, checkValueCount } from "./limits.js";

const { ALIAS, DOCUMENT, MAPPING, POP, SCALAR } = yaml.EVENT_ID;
const { DOUBLE_QUOTED, FOLDED_BLOCK, LITERAL_BLOCK, PLAIN, SINGLE_QUOTED } = yaml.SCALAR_STYLE;

const SCHEMA = yaml.CORE_SCHEMA.withTags(yaml.binaryTag, yaml.setTag, yaml.omapTag, yaml.pairsTag, {
  ...yaml.timestampTag,
  implicit: false,
});
/** Programs fold a row at a blank once it is about this long. A person who breaks a line means a new row. */
const FOLDED_LENGTH = 60;

interface Written {
  readonly text: string;
  /** The names of the anchors that have an alias. */
  readonly aliases: Set<string>;
  /** The value of `map`, and then its entries. */
  readonly map: WrittenMap["parts"];
  /** The level's map, or those of a world. */
  readonly maps: WrittenMap[];
  /** Where each key of the document stands. */
  readonly fields: Map<string, number>;
}

/** The shortest line of a scalar that YAML joins to the next with a blank, or Infinity. */
function shortestJoined(text: string, { valueStart, valueEnd, style }: yaml.ScalarEvent): number {
  const quote = Number(style === SINGLE_QUOTED || style === DOUBLE_QUOTED);
  const source = style === LITERAL_BLOCK ? "" : text.slice(valueStart - quote, valueEnd + quote).trim();
  const lines = source.split("\n").map((line) => line.trim());
  const isJoined = (line: string, index: number): boolean =>
    line !== "" && Boolean(lines[index + 1]) && !(style === DOUBLE_QUOTED && /\\n?$/.test(line));
  return lines.filter(isJoined).reduce((least, { length }) => Math.min(least, length), Infinity);
}

/** Without quotes, `a #..` ends in a comment, and `& ..` or `! ..` begins with an anchor or a tag. */
function losesSymbols({ text, aliases }: Written, scalar: yaml.ScalarEvent): boolean {
  if (scalar.style !== PLAIN) return false;
  const blanks = matchAt(/\s*(?=#)/y, text, scalar.valueEnd)?.[0];
  const indent = (): string => " ".repeat(scalar.valueStart - text.lastIndexOf("\n", scalar.valueStart) - 1);
  if (blanks !== undefined && (!blanks.includes("\n") || blanks.endsWith(indent()))) return true;
  if (scalar.anchorStart < 0) return text.slice(scalar.tagStart, scalar.tagEnd) === "!";
  return !aliases.has(text.slice(scalar.anchorStart, scalar.anchorEnd));
}

function checkMap(written: Written, document: { map: unknown }): void {
  const { text } = written;
  const [{ event: map, offset: start }, ...rows] = written.map;
  const isJoined = (scalar: yaml.ScalarEvent, hasRows: boolean): boolean =>
    shortestJoined(text, scalar) < (hasRows ? FOLDED_LENGTH : Infinity);
  if (map.type === SCALAR) {
    const followsComment = map.style === PLAIN && /(^|\s)#/.test(text.slice(written.fields.get("map"), start));
    const hasRows = String(document.map).trim().includes("\n") && map.style !== FOLDED_BLOCK;
    if (document.map === null || followsComment || losesSymbols(written, map) || isJoined(map, hasRows))
      throw invalid(text, start, "the rows of the map would be joined or read as comments", 'Begin it with "map: |".');
  }
  if (!Array.isArray(document.map)) return;
  for (const [index, { event: row, offset }] of rows.entries()) {
    if (row.type !== SCALAR) continue;
    if (isJoined(row, rows.length > 1))
      throw invalid(text, offset, "this row would be joined to the next line", 'Begin each row with "- ".');
    const value: unknown = document.map[index];
    const isText = typeof value === "string" && !losesSymbols(written, row);
    const isCell = typeof value === "number" && String(value) === yaml.getScalarValue(text, row) && "width" in document;
    if (row.style === PLAIN && !isText && !isCell)
      throw invalid(
        text,
        offset,
        "this row of the map would be read as a number or a comment, or lose its start",
        QUOTE,
      );
  }
}

/** An entry for the symbol "#" that lacks its quotes is a comment. Within the map's own text it is none. */
function checkHiddenEntries(written: Written): void {
  const { text } = written;
  const map = written.map[0]?.event;
  const [from, to] = map?.type === SCALAR && map.style === LITERAL_BLOCK ? [map.valueStart, map.valueEnd] : [0, 0];
  for (const { index } of text.includes("#:") ? text.matchAll(/^ +#:[ \t]*(\{|(#.*)?\n +\w+:)/gm) : []) {
    if (index < from || index >= to)
      throw invalid(text, text.indexOf("#", index), "# begins a comment, which hides this entry", QUOTE);
  }
}

/** A key is a symbol or a name, so `~` and `01` stay as they are written. */
function keepAsText(text: string, key: yaml.Event, offset: number): string {
  if (key.type !== SCALAR) throw invalid(text, offset, "a key must be text", QUOTE);
  const name = yaml.getScalarValue(text, key);
  if (key.style !== PLAIN) return name;
  if (name === "<<") {
    const cure = "Write the fields out, or use the whole alias.";
    throw invalid(text, offset, "merging with << is not part of YAML 1.2", cure);
  }
  key.style = SINGLE_QUOTED;
  return name;
}

/** An empty value has no place of its own, and takes that of the next dash or colon. */
function offsetOf(text: string, event: Exclude<yaml.Event, yaml.PopEvent>, previous: number): number {
  if (event.type === DOCUMENT) return matchAt(/^(---|\.\.\.)/gm, text, previous)?.index ?? 0;
  if (event.type === ALIAS) return event.anchorStart - 1;
  if (event.type !== SCALAR) return event.start;
  return event.valueStart >= 0 ? event.valueStart : (matchAt(/[-:](?!\S)|[,\]}]/g, text, previous)?.index ?? previous);
}

/** Finds the map and the aliases, and sees to the keys. */
function walk(written: Written, events: readonly yaml.Event[]): void {
  const { text } = written;
  const open: { isMapping: boolean; count: number; key?: string }[] = [];
  const mapDepth = (): number => (open[0]?.key === "maps" ? 3 : 1);
  let offset = 0;
  for (const event of events) {
    if (event === events[0]) continue;
    if (event.type === POP) {
      open.pop();
      continue;
    }
    offset = offsetOf(text, event, offset);
    if (event.type === DOCUMENT)
      throw invalid(text, offset, "a second document begins", "Keep one level in each file.");
    const parent = open.at(-1);
    if (parent?.isMapping && parent.count++ % 2 === 0) {
      parent.key = keepAsText(text, event, offset);
      if (open.length === 1) written.fields.set(parent.key, offset);
      if (parent.key === "map" && open.length === mapDepth())
        written.maps.push(open.length === 1 ? { parts: written.map } : { name: open[1].key, parts: [] });
    } else if (open[mapDepth() - 1]?.key === "map" && open.length <= mapDepth() + 1)
      written.maps.at(-1)?.parts.push({ event, offset });
    if (event.type === ALIAS) written.aliases.add(text.slice(event.anchorStart, event.anchorEnd));
    else if (event.type !== SCALAR) open.push({ isMapping: event.type === MAPPING, count: 0 });
    if (open.length > MAX_DEPTH) throw tooDeep(placeIn(text, offset));
  }
}

/** Refuses too large a map of text before the library copies it. */
function checkCells({ text, map }: Written): void {
  let cells = 0;
  for (const { event } of map) {
    if (event.type === SCALAR) cells += countSymbols(text, event.valueStart, event.valueEnd, true);
    if (cells > MAX_CELLS) throw tooManyCells();
  }
}

/** In a level, the rows of the maps are checked here too, since only here their lines are known. */
export function readYaml(original: string, { isLevel = false } = {}): unknown {
  checkValueCount(original);
  const text = original.replace(/\r\n?/g, "\n");
  try {
    const events = eventsOf(text);
    const written: Written = { text, aliases: new Set(), map: [], maps: [], fields: new Map() };
    walk(written, events);
    checkCells(written);
    checkHiddenEntries(written);
    const directives = events[0]?.type === DOCUMENT ? events[0].directives : [];
    const isOld = directives.some((directive) => directive.kind === "yaml" && directive.version === "1.1");
    const [value = null] = yaml.constructFromEvents(events, {
      source: text,
      schema: isOld ? yaml.YAML11_SCHEMA : SCHEMA,
    });
    if (written.aliases.size > 0) checkExpansion(value, text.length);
    if (written.map.length > 0) checkMap(written, value as { map: unknown });
    if (isLevel) checkMapField(text, written.fields);
    for (const map of isLevel ? written.maps : []) checkDrawnMap(text, map, value as LevelDocument);
    return value;
  } catch (error) {
    throw error instanceof yaml.YAMLException ? explain(text, error) : error;
  }
}
