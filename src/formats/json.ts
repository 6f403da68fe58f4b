import { printParseErrorCode, visit } from "jsonc-parser";
import { LevelError } from "../level/errors.js";
import { placeIn } from "../level/text.js";
import { surveyJson } from "./json-survey.js";

function explainFault(text: string, error: Error): LevelError {
  // The platform's parser is quicker, but does not always say where the fault is.
  const onError = (code: number, offset: number): never => {
    const cause = printParseErrorCode(code)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    throw new LevelError(
      "syntax",
      `Invalid JSON at ${placeIn(text, offset)}: ${cause}. ` +
        "Use double quotes, one comma between entries and none after the last, and no comments.",
    );
  };
  visit(text, { onError }, { disallowComments: true });
  return new LevelError("syntax", `Invalid JSON: ${error.message}.`);
}

export function readJson(text: string): unknown {
  const repeat = surveyJson(text);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw explainFault(text, error as Error);
  }
  if (repeat < 0) return value;
  throw new LevelError(
    "syntax",
    `Invalid JSON at ${placeIn(text, repeat)}: this key is used twice. Keep one of the two.`,
  );
}
