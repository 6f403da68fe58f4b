/** Reads YAML, refusing the spellings in which it would quietly drop or join parts of a level. */
import { type Document, isScalar, isSeq, parseDocument } from "yaml";
import { LevelError } from "../level/errors.js";
import { MAX_DEPTH, tooDeep } from "../level/size-limits.js";
import { placeIn } from "../level/text.js";

const QUOTE = 'Put symbols and rows of the map in quotes, as in "#": {wall: true}, or write the map after "map: |".';

function syntaxError(text: string, offset: number, cause: string, cure: string): LevelError {
  return new LevelError("syntax", `Invalid YAML at ${placeIn(text, offset)}: ${cause}. ${cure}`);
}

function checkMap(text: string, document: Document): void {
  const map = document.get("map", true);
  if (isScalar(map) && map.range) {
    const source = text.slice(map.range[0], map.range[1]).trim();
    const spansLines = source.split("\n").length > (map.type === "BLOCK_FOLDED" ? 2 : 1);
    const keepsLines = map.type === "BLOCK_LITERAL" || (map.type === "QUOTE_DOUBLE" && source.includes("\\n"));
    if (map.value === null || (map.type === "PLAIN" && map.comment !== undefined) || (spansLines && !keepsLines)) {
      throw syntaxError(
        text,
        map.range[0],
        "the rows of the map would be joined or read as comments",
        'Begin it with "map: |".',
      );
    }
  }
  for (const row of isSeq(map) ? map.items : []) {
    if (!isScalar(row) || row.type !== "PLAIN" || (typeof row.value === "string" && row.comment === undefined))
      continue;
    throw syntaxError(text, row.range?.[0] ?? 0, "this row of the map would be read as a number or a comment", QUOTE);
  }
}

function checkDepth(value: unknown, depth: number, field: string): void {
  if (typeof value !== "object" || value === null) return;
  if (depth > MAX_DEPTH) throw tooDeep(`the field "${field}"`);
  for (const [key, inner] of Object.entries(value)) checkDepth(inner, depth + 1, depth === 1 ? key : field);
}

export function readYaml(original: string): unknown {
  const text = original.replace(/\r\n?/g, "\n");
  // The parser takes quadratic time over deep nesting, so the two ways to write it on one line are refused first.
  const nest = text.search(new RegExp(`(^|: )[ ]*(?:(?:- +){${MAX_DEPTH + 1}}|(?:\\[ *){${MAX_DEPTH + 1}})`, "m"));
  if (nest >= 0) throw tooDeep(placeIn(text, nest));
  const hidden = text.search(/^ +#: *(\{.*\}|\n +\w+: .*)$/m);
  if (hidden >= 0)
    throw syntaxError(text, text.indexOf("#", hidden), "# begins a comment, which hides this entry", QUOTE);

  const document = parseDocument(text, { stringKeys: true, prettyErrors: false });
  const [fault] = [...document.errors, ...document.warnings];
  if (fault !== undefined) {
    const cure = fault.code === "DUPLICATE_KEY" ? "Keep one of the two." : `Check the indentation. ${QUOTE}`;
    throw syntaxError(text, fault.pos[0], fault.message.replace(/\.$/, ""), cure);
  }
  checkMap(text, document);
  let value: unknown;
  try {
    value = document.toJS();
  } catch (error) {
    throw new LevelError(
      "syntax",
      `Invalid YAML: ${(error as Error).message}. Write the aliases out, and quote any "*".`,
    );
  }
  checkDepth(value, 1, "");
  return value;
}
