/** A route drawn on its map, as text. */

import { eastAsianWidth } from "get-east-asian-width";
import picocolors from "picocolors";
import { createLevel, type Level } from "../api/level.js";
import type { CheckResult } from "../check/types.js";
import { pointLabel } from "../level/phrases.js";
import { described, fields, flag, limit } from "../level/schema.js";
import type { LevelDocument, Point, Route, TileSpec } from "../level/types.js";
import { validate } from "../level/validate.js";
import type { SolveResult } from "../search/search.js";
import { symbolOfCell } from "./symbols.js";
import { describeCheck, describeEvent, describeResult, printable, routeOf } from "./words.js";

export interface TextOptions {
  /** Use ANSI colours. */
  color?: boolean;
  /** A map that needs more columns or rows than these is summarised instead of drawn. 200 each by default. */
  columns?: number;
  rows?: number;
}

type Palette = ReturnType<typeof picocolors.createColors>;

const optionsSchema = described(
  fields({ color: flag, columns: limit, rows: limit }),
  "an object such as {color: true}",
);

function paletteFor(options: TextOptions): Palette {
  validate(optionsSchema, options, "options");
  return picocolors.createColors(options.color ?? false);
}

const MOST_EVENTS = 100;
const [UP, DOWN, LEFT, RIGHT, FALLING, RISING] = [1, 2, 4, 8, 16, 32];
/** Indexed by the sides through which the route leaves a cell. */
const LINES = "•│││─┘┐┤─└┌├─┴┬┼";

function sideToward(from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  if (dx !== 0 && dy !== 0) return dx === dy ? FALLING : RISING;
  return dx === 0 ? (dy < 0 ? UP : DOWN) : dx < 0 ? LEFT : RIGHT;
}

/** For each cell of a route, by its label, the sides that the route crosses. */
function traceSides(level: Level, path: readonly Point[]): Map<string, number> {
  const sides = new Map<string, number>();
  const add = (point: Point, side: number): unknown =>
    sides.set(pointLabel(point), (sides.get(pointLabel(point)) ?? 0) | side);
  let isLanding = false;
  path.forEach((point, index) => {
    const walked = index > 0 && !isLanding;
    add(point, walked ? sideToward(point, path[index - 1]) : 0);
    if (walked) add(path[index - 1], sideToward(path[index - 1], point));
    isLanding = walked && level.tileAt(point).teleport !== undefined;
  });
  return sides;
}

function lineFor(sides: number): string {
  if (sides < FALLING) return LINES[sides];
  return { [FALLING]: "╲", [RISING]: "╱" }[sides] ?? "•";
}

function paint(colors: Palette, tile: TileSpec, symbol: string, isOnRoute: boolean): string {
  if (tile.start || tile.exit) return colors.bold(colors.green(symbol));
  if (tile.wall) return isOnRoute ? colors.bold(colors.red(symbol)) : symbol;
  if (symbol === ".") return colors.dim(symbol);
  const isGate = tile.needs ?? tile.forbids ?? tile.spends ?? tile.toll;
  const tint = isGate ? colors.magenta : tile.gives || tile.checkpoint !== undefined ? colors.yellow : colors.cyan;
  return isOnRoute ? colors.bold(tint(symbol)) : tint(symbol);
}

/** The map with a path on it, or undefined if it does not fit. */
function drawMap(level: Level, path: readonly Point[], options: TextOptions): string | undefined {
  const { color = false, columns = 200, rows = 200 } = options;
  if (level.width > columns || level.height > rows) return undefined;
  const colors = picocolors.createColors(color);
  const route = traceSides(level, path);
  const cells = Array.from({ length: level.width * level.height }, (_, cell) => {
    const point = { x: level.origin.x + (cell % level.width), y: level.origin.y + Math.floor(cell / level.width) };
    const tile = level.tileAt(point);
    const sides = route.get(pointLabel(point));
    let symbol = symbolOfCell(level, point, tile);
    const isGround = symbol === "." || Object.keys(tile).every((field) => field === "cost" || field === "meta");
    if (sides !== undefined && tile.wall) symbol = "×";
    else if (sides !== undefined && isGround) {
      const isEnd = (end: Point | undefined): boolean => end?.x === point.x && end.y === point.y;
      symbol = isEnd(path[0]) ? "○" : isEnd(path.at(-1)) ? "●" : lineFor(sides);
    }
    return {
      width: eastAsianWidth(symbol.codePointAt(0) as number),
      text: paint(colors, tile, symbol, sides !== undefined),
    };
  });
  const cellWidth = cells.some(({ width }) => width > 1) ? 2 : 1;
  if (level.width * cellWidth > columns) return undefined;
  const texts = cells.map(({ width, text }) => text + " ".repeat(Math.max(0, cellWidth - width)));
  return Array.from({ length: level.height }, (_, y) =>
    texts.slice(y * level.width, (y + 1) * level.width).join(""),
  ).join("\n");
}

function listEvents({ events }: Route): string[] {
  const lines = events
    .slice(0, MOST_EVENTS)
    .map((event) => printable(`move ${event.move}: ${describeEvent(event)} at ${pointLabel(event.at)}`));
  return events.length > MOST_EVENTS ? [...lines, `… and ${events.length - MOST_EVENTS} more events`] : lines;
}

/** The map with a route, or a summary of both where the map is too large. */
function drawRoute(level: Level, path: readonly Point[], options: TextOptions): string {
  const ends =
    path.length > 0 ? ` The route runs from ${pointLabel(path[0])} to ${pointLabel(path.at(-1) as Point)}.` : "";
  return drawMap(level, path, options) ?? `The map is ${level.width}×${level.height}, too large to draw here.${ends}`;
}

/** A result of `solve` as the command line prints it: the map, the verdict and the events. */
export function renderText(level: Level | LevelDocument, result: SolveResult, options: TextOptions = {}): string {
  const verdict = describeResult(result);
  const route = routeOf(result);
  const { bold } = paletteFor(options);
  const picture = drawRoute(createLevel(level), route?.path ?? [], options);
  return [picture, "", bold(verdict), ...(route ? listEvents(route) : []), ""].join("\n");
}

export function listFindings(
  { findings }: Pick<CheckResult, "findings">,
  { color = false }: TextOptions = {},
): string[] {
  const { red, yellow, dim } = picocolors.createColors(color);
  return findings.map(({ severity, waived, message, code }) => {
    const label = waived ? dim("waived") : severity === "error" ? red(severity) : yellow(severity);
    return `${label}: ${printable(message)} ${dim(`[${code}]`)}`;
  });
}

/** A result of `check` as the command line prints it: the map with the trap or the best route, the verdict and the findings. */
export function renderCheck(level: Level | LevelDocument, result: CheckResult, options: TextOptions = {}): string {
  const verdict = describeCheck(result);
  const { bold } = paletteFor(options);
  const picture = drawRoute(createLevel(level), routeOf(result)?.path ?? [], options);
  const trap = result.softlock ? ["The way into the trap is drawn above.", ...listEvents(result.softlock)] : [];
  return [picture, "", bold(verdict), ...trap, ...listFindings(result, options), ""].join("\n");
}
