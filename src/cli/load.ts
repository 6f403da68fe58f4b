/** File and flags → level and query. */
import { createLevel, type Level } from "../api/level.js";
import { parseLevel } from "../formats/index.js";
import type { LevelDocument, Point, Query, TileSpec } from "../level/types.js";
import { readInput } from "./io.js";

export interface LevelFlags {
  format?: string;
  legend?: Record<string, TileSpec>;
  moves?: 4 | 8;
  from?: Point;
  to?: Point[];
  via?: Point[];
  breaks?: number;
  /** In milliseconds. */
  timeLimit?: number;
  memoryLimit?: number;
}

export interface Loaded {
  level: Level;
  query: Query;
  /** What the user should know about how the level was read. */
  notes: string[];
}

function withFlags(document: LevelDocument, { legend, moves }: LevelFlags): LevelDocument {
  return { ...document, ...(moves && { moves }), ...(legend && { legend: { ...document.legend, ...legend } }) };
}

export function loadLevel(file: string, flags: LevelFlags): Loaded {
  const { format, from, to, via, breaks, timeLimit, memoryLimit } = flags;
  const level = createLevel(withFlags(parseLevel(readInput(file), { format, fileName: file }), flags));
  const notes = [...level.warnings];
  if (level.collectsByDefault && to === undefined && via === undefined) {
    notes.push('The level has no exit and no checkpoint, so the goal is to collect everything. Add ">" for an exit.');
  }
  return { level, query: { from, to, via, breaks, limits: { ms: timeLimit, memoryMb: memoryLimit } }, notes };
}
