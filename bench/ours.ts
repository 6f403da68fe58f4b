import { createLevel, type LevelDocument, type Query, solve } from "latchpath";

/** From the document to the whole path. -1 where there is no route. */
export function leastCost(document: LevelDocument, query?: Query): number {
  const result = solve(createLevel(document), query);
  if (result.status === "limit") throw new Error(`Latchpath stopped at its ${result.limit} limit.`);
  return result.status === "solved" ? result.cost : -1;
}

/** The first `count` made levels that can be won. */
export function winnable<Made extends LevelDocument>(count: number, make: () => Made): Made[] {
  const levels: Made[] = [];
  while (levels.length < count) {
    const level = make();
    if (leastCost(level) >= 0) levels.push(level);
  }
  return levels;
}
