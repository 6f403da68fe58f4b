/** The one character that stands for a cell in a picture. */
import type { Level } from "../api/level.js";
import type { Items, Point, TileSpec } from "../level/types.js";

export const ARROWS: Record<string, string> = {
  up: "↑",
  down: "↓",
  left: "←",
  right: "→",
  "up-left": "↖",
  "up-right": "↗",
  "down-left": "↙",
  "down-right": "↘",
};

export function itemNames(items: Items | undefined): string[] {
  if (items === undefined) return [];
  if (typeof items === "string" || Array.isArray(items)) return [items].flat();
  return Object.entries(items).flatMap(([item, count]) => (count > 0 ? [item] : []));
}

function initial(items: Items | undefined): string | undefined {
  const [name] = itemNames(items);
  return name === undefined ? undefined : (/[a-z]/i.exec(name)?.[0] ?? "k");
}

function symbolFor(tile: TileSpec): string {
  if (tile.start) return "@";
  if (tile.exit) return ">";
  if (tile.wall) return "#";
  if (tile.teleport !== undefined) return "&";
  if (tile.toggles !== undefined) return "!";
  if (tile.checkpoint !== undefined) return /^\d$/.test(String(tile.checkpoint)) ? String(tile.checkpoint) : "?";
  if (itemNames(tile.spends).length > 0) return "+";
  if (itemNames(tile.toll).length > 0) return "=";
  const letter = initial(tile.gives)?.toLowerCase() ?? initial(tile.needs ?? tile.forbids)?.toUpperCase();
  if (letter !== undefined) return letter;
  if (tile.enter !== undefined || tile.leave !== undefined) return ARROWS[String(tile.enter ?? tile.leave)] ?? "^";
  return (tile.cost ?? 1) === 1 ? "." : "~";
}

/** Floor and wall look the same in every picture; other tiles keep the map's own symbol if it is one visible character. */
export function symbolOfCell(level: Level, point: Point, tile: TileSpec): string {
  const [own, usual] = [level.symbolAt(point), symbolFor(tile)];
  const isPlain = usual === "." || usual === "#";
  return !isPlain && own !== undefined && /^[^\p{C}\p{Z}\p{M}]$/u.test(own) ? own : usual;
}
