import { compileTile, FLOOR, type Tile, WALL } from "./tile.js";
import type { TileSpec } from "./types.js";

const FIXED = new Map<string, TileSpec>([
  ["@", { start: true }],
  [">", { exit: true }],
  ["$", { gives: "key" }],
  ["+", { spends: "key" }],
  ["*", { gives: "bomb" }],
  ["%", { spends: "bomb" }],
]);

const compiled = new Map<string, Tile>([
  [".", FLOOR],
  [" ", FLOOR],
  ["#", WALL],
]);

function defaultSpec(symbol: string): TileSpec | undefined {
  if (/^[a-z]$/.test(symbol)) return { gives: symbol };
  if (/^[A-Z]$/.test(symbol)) return { needs: symbol.toLowerCase() };
  if (/^[1-9]$/.test(symbol)) return { checkpoint: Number(symbol) };
  return FIXED.get(symbol);
}

/** The tile of a symbol in an ordinary map. */
export function defaultTile(symbol: string): Tile | undefined {
  if (!compiled.has(symbol)) {
    const spec = defaultSpec(symbol);
    if (spec !== undefined) compiled.set(symbol, compileTile(spec, symbol));
  }
  return compiled.get(symbol);
}

/** The tile of a symbol in a matrix of numbers, or in a map of nothing but 0 and 1. */
export function numberTile(symbol: string): Tile | undefined {
  if (symbol === "0") return FLOOR;
  return symbol === "1" ? WALL : undefined;
}
