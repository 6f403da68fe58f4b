/** The wording of doubts that several parts of the reader raise. */

import { show } from "../../level/phrases.js";
import type { Doubt, FindingCode, TileSpec } from "../../level/types.js";
import type { Unread } from "./scene.js";

/** The last sentence of a doubt that fails a check. */
export const orWaive = (cure: string, code: FindingCode): string =>
  `${cure}, or waive ${code} under "expect" in the mapping.`;

export function eachOnce(doubts: readonly Doubt[]): Doubt[] {
  return [...new Map(doubts.map((doubt) => [doubt.message, doubt])).values()];
}

export function describeUnread({ name, cause, cure }: Unread, owner = ""): string {
  return `${show(name)}${owner && ` of ${owner}`} was not read, since ${cause}. ${orWaive(cure, "unread-property")}`;
}

export const unreadDoubt = (unread: Unread): Doubt => ({ code: "unread-property", message: describeUnread(unread) });

/** A level that loses such a tile may be won with less. */
export function mayBeGoal({ exit, checkpoint, target, gives }: TileSpec): boolean {
  return (exit ?? checkpoint ?? target ?? gives) !== undefined;
}
