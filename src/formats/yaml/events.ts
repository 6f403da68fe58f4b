/** The library's events for a text, with the few spellings forgiven that level files use and it refuses. */
import * as yaml from "js-yaml";
import { MAX_BYTES, MAX_DEPTH } from "../../level/size-limits.js";

/** A control character may be a symbol. Events hold offsets only, so the values still come from the true text. */
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]/gu;
/** Each mended line costs another parse. */
const MOST_PARSED_AGAIN = MAX_BYTES / 4;

/** Mends the line that the library points at, if within brackets it has a tab or stands too far left. */
function mend(text: string, error: unknown): string | undefined {
  if (!(error instanceof yaml.YAMLException) || error.reason !== "deficient indentation") return undefined;
  const offset = error.mark?.position ?? 0;
  const before = text.slice(0, offset);
  const tab = before.lastIndexOf("\t");
  if (tab > before.lastIndexOf("\n")) return `${text.slice(0, tab)} ${text.slice(tab + 1)}`;
  const isBracketed = /[\]}]/.test(text.charAt(offset)) || /[,[{]/.test(before.trimEnd().slice(-1));
  return isBracketed && offset < text.length ? `${before} ${text.slice(offset)}` : undefined;
}

/** The events point into the text that comes with them, which has the same lines as the original. */
export function eventsOf(original: string): { text: string; events: yaml.Event[] } {
  let text = original;
  for (let parsed = 0; ; parsed += text.length) {
    try {
      // The library's depth also counts scalars and attempts, so it only guards the stack.
      return { text, events: yaml.parseEvents(text.replace(UNPRINTABLE, "z"), { maxDepth: MAX_DEPTH * 2 }) };
    } catch (error) {
      const mended = mend(text, error);
      if (mended === undefined || parsed > MOST_PARSED_AGAIN) throw error;
      text = mended;
    }
  }
}
