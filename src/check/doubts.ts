/** A reader's doubts as findings. One that could change the verdict is an error. */

import { givenItems } from "../game/goal.js";
import type { Task } from "../game/task.js";
import { show } from "../level/phrases.js";
import { isSlip } from "../level/slips.js";
import type { Doubt, FindingCode } from "../level/types.js";
import type { Finding } from "./types.js";

const ERRORS: readonly FindingCode[] = [
  "no-walls",
  "no-exit",
  "side-view",
  "hidden-exit",
  "hidden-item",
  "unread-property",
  "missing-project",
  "misplaced-object",
  "misplaced-level",
  "ambiguous-input",
  "broken-warp",
];

/** The goal may have been settled since the file was read. */
function isSettled(code: FindingCode, { goal, board }: Task): boolean {
  if (code === "no-exit") return !goal.isOwn || goal.exits.size > 0 || board.settings.collect !== undefined;
  return code === "hidden-exit" && !goal.isOwn;
}

export function findingsFor(doubts: readonly Doubt[], task: Task): Finding[] {
  return doubts
    .filter(({ code }) => !isSettled(code, task))
    .map(({ code, isHarmless, ...said }) => ({
      code,
      severity: ERRORS.includes(code) && !isHarmless ? "error" : "warning",
      ...said,
    }));
}

/** A slip in `collect` drops a part of the goal, and so could let a level pass. */
export function findSlipsInGoal({ board, goal }: Task): Finding[] {
  const { collect = "all" } = board.settings;
  if (!goal.isOwn || collect === "all") return [];
  const given = givenItems(board);
  const unnamed = [...given].filter((item) => !collect.includes(item));
  return [...new Set(collect)].flatMap((item): Finding[] => {
    const meant = given.has(item) ? undefined : unnamed.find((other) => isSlip(item, other));
    if (meant === undefined) return [];
    const message = `The goal leaves out ${show(meant)}, since collect has ${show(item)}. Spell them alike.`;
    return [{ code: "ambiguous-input", severity: "error", message }];
  });
}

/** Whether it is about how a file was read, so that no edit of the level's cells would mend it. */
export function isDoubt({ code }: Finding): boolean {
  return ERRORS.includes(code);
}
