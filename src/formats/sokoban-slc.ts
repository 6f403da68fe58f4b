/** Sokoban collections in XML (SLC): a `Level` element for each board, with an `L` for each row. */

import sax from "sax";
import { LevelError } from "../level/errors.js";
import { MAX_DEPTH, tooDeep } from "../level/size-limits.js";
import type { Puzzle } from "./sokoban-sok.js";

export const isSlc = (text: string): boolean => /^\s*</.test(text) && /<SokobanLevels[\s>]/.test(text.slice(0, 4096));

export function splitSlc(text: string): Puzzle[] {
  const parser = sax.parser(true);
  const puzzles: Puzzle[] = [];
  const open: string[] = [];
  let title: string | undefined;
  let rows: string[] = [];
  const place = (): string => `line ${parser.line + 1}, column ${Math.max(1, parser.column)}`;
  parser.onerror = ({ message }: Error): void => {
    // Notes that were typed by hand have a bare "&".
    if (!message.includes("entity"))
      throw new LevelError(
        "syntax",
        `Invalid XML at ${place()}: ${message.split("\n")[0]}. Mend it, or export it again.`,
      );
    parser.resume();
  };
  parser.onopentag = (tag: sax.Tag | sax.QualifiedTag): void => {
    const { name, attributes } = tag as sax.Tag;
    if (open.push(name) > MAX_DEPTH) throw tooDeep(place());
    if (name === "Level") {
      title = attributes.Id?.trim();
      rows = [];
    } else if (name === "L") {
      if (rows.length === 0) puzzles.push({ lines: rows, line: parser.line + 1, title });
      rows.push("");
    }
  };
  parser.onclosetag = (): void => {
    open.pop();
  };
  parser.ontext = (piece: string): void => {
    if (open.at(-1) === "L") rows[rows.length - 1] += piece;
  };
  parser.oncdata = parser.ontext;
  parser.write(text).close();
  return puzzles;
}
