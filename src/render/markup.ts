import { printable } from "./words.js";

/** Makes any text safe inside an element or a quoted attribute, in SVG and in HTML. */
export function escapeMarkup(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
