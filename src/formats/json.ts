import { printParseErrorCode, visit } from "jsonc-parser";
import { LevelError } from "../level/errors.js";
import { MAX_CELLS, MAX_DEPTH, tooDeep } from "../level/size-limits.js";
import { placeIn } from "../level/text.js";

/** A matrix of the largest size, with room for the rest of the document. */
const MOST_VALUES = MAX_CELLS * 1.5;

/** Runs before parsing, so that a document past a limit is refused before memory is spent on it. */
function checkExtent(text: string): void {
  let [depth, values] = [0, 0];
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === ",") values++;
    else if (character === "]" || character === "}") depth--;
    else if (character === "[" || character === "{") {
      if (++depth > MAX_DEPTH) throw tooDeep(placeIn(text, index));
    } else if (character === '"') {
      for (index++; index < text.length && text[index] !== '"'; index++) if (text[index] === "\\") index++;
    }
  }
  if (values > MOST_VALUES) {
    throw new LevelError(
      "too-large",
      `The document holds ${values} values, and the limit is 16,777,216 cells. Split it.`,
    );
  }
}

export function readJson(text: string): unknown {
  checkExtent(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    // The platform's parser is quicker, but does not always say where the fault is.
    visit(
      text,
      {
        onError(code, offset): never {
          const cause = printParseErrorCode(code)
            .replace(/\B[A-Z]/g, " $&")
            .toLowerCase();
          throw new LevelError(
            "syntax",
            `Invalid JSON at ${placeIn(text, offset)}: ${cause}. ` +
              "Use double quotes, one comma between entries and none after the last, and no comments.",
          );
        },
      },
      { disallowComments: true },
    );
    throw new LevelError("syntax", `Invalid JSON: ${(error as Error).message}.`);
  }
}
