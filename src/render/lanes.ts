/** Lays a route out in lanes: it keeps to the right, and further right each time that it repeats a move. */
import { checkPath } from "../level/points.js";
import type { Point, Route } from "../level/types.js";

export interface Stretch {
  /** It rises at each event, so that each leg can have its own colour. */
  leg: number;
  isTeleport: boolean;
  /** In cells, with a cell's centre at its own coordinates. */
  points: Point[];
}

const [FIRST_LANE, LANE, LANES] = [0.13, 0.12, 3];

export function layOutRoute(route: Route): Stretch[] {
  checkPath(route?.path);
  const { path, events = [] } = route;
  const eventMoves = new Set(events.map(({ move }) => move));
  const teleports = new Set(events.flatMap(({ kind, move }) => (kind === "teleported" ? move : [])));
  const uses = new Map<string, number>();
  const stretches: Stretch[] = [];
  let current: Stretch | undefined;
  let last = { dx: 0, dy: 0, x: 0, y: 0 };
  for (let index = 1, move = 1, leg = 0; index < path.length; index++, move++) {
    const [from, to] = [path[index - 1], path[index]];
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const key = `${from.x} ${from.y} ${dx} ${dy}`;
    const lane = (FIRST_LANE + ((uses.get(key) ?? 0) % LANES) * LANE) / Math.hypot(dx, dy);
    uses.set(key, (uses.get(key) ?? 0) + 1);
    const shift = { dx, dy, x: -dy * lane, y: dx * lane };
    const points = current?.points ?? [];
    if (current === undefined) {
      current = { leg, isTeleport: false, points };
      stretches.push(current);
    }
    const goesStraight = dx === last.dx && dy === last.dy && shift.x === last.x && shift.y === last.y;
    if (points.length > 0 && goesStraight) points.pop();
    else if (points.length > 0 && dx * last.dx + dy * last.dy === 0)
      points[points.length - 1] = { x: from.x + last.x + shift.x, y: from.y + last.y + shift.y };
    else points.push({ x: from.x + shift.x, y: from.y + shift.y });
    points.push({ x: to.x + shift.x, y: to.y + shift.y });
    last = shift;
    if (teleports.has(move)) stretches.push({ leg, isTeleport: true, points: [to, path[++index]] });
    if (eventMoves.has(move)) [current, leg] = [undefined, leg + 1];
  }
  return stretches;
}
