// Seeded random levels and queries.
import { lockUp, maze, scatter, sprinkle } from "../../src/stress/grids.js";
import { Random } from "../../src/stress/random.js";
import { NaiveGame } from "./naive.js";

export { lockUp, maze, Random, scatter, sprinkle };

const DIRECTIONS = ["up", "down", "left", "right", "up-left", "up-right", "down-left", "down-right"];
const ITEMS = ["a", "b", "c"];
const SWITCHES = ["s", "t"];

function items(random, names) {
  const form = random.next();
  if (form < 0.7) return random.pick(names);
  return form < 0.85 ? random.times(1, 2, () => random.pick(names)) : { [random.pick(names)]: random.int(0, 3) };
}

const FIELDS = {
  wall: (random) => ({ wall: true, ...(random.chance(0.4) && { unbreakable: true }) }),
  cost: (random) => ({ cost: random.pick([0.25, 0.7, 2, 3, 5.5]) }),
  exit: () => ({ exit: true }),
  gives: (random) => ({ gives: items(random, ITEMS) }),
  needs: (random) => ({ needs: items(random, ITEMS) }),
  forbids: (random) => ({ forbids: random.chance(0.8) ? random.pick(ITEMS) : random.some([...ITEMS, ...SWITCHES]) }),
  spends: (random) => ({ spends: items(random, ITEMS) }),
  toll: (random) => ({ toll: items(random, ITEMS) }),
  toggles: (random) =>
    random.chance(0.5)
      ? { toggles: random.pick(SWITCHES) }
      : { [random.pick(["needs", "forbids"])]: random.pick(SWITCHES) },
  group: (random) => ({ group: random.pick(["g", "h"]) }),
  checkpoint: (random) => ({ checkpoint: random.pick([-1, 1, 2, 2.5]) }),
  oneWay: (random) => ({ [random.pick(["enter", "leave"])]: random.some(DIRECTIONS, 0.6) }),
  teleport: (_random, point) => ({ teleport: point() }),
};
const ALL_RULES = Object.keys(FIELDS);

/** A small level that mixes `rules`, several on one tile too. */
export function mixedLevel(random, { rules = random.some(ALL_RULES, 0.55), size = 6, tiles = 9, breaks = 0.25 } = {}) {
  const [width, height] = [random.int(1, size), random.int(1, size)];
  const origin = random.chance(0.2) ? { x: random.int(-9, 9), y: random.int(-9, 9) } : { x: 0, y: 0 };
  const point = () => ({ x: origin.x + random.int(0, width - 1), y: origin.y + random.int(0, height - 1) });
  const grid = random.chance(0.3)
    ? maze(random, width, height, 2)
    : scatter(random, width, height, random.pick([0, 0.15, 0.3]));
  const pool = [...rules, ...rules.filter((rule) => rule === "gives"), "exit"];
  const tile = () =>
    Object.assign({}, ...random.times(1, random.pick([1, 1, 2, 4]), () => FIELDS[random.pick(pool)](random, point)));
  const cells = random.times(1, tiles, () => ({ ...point(), ...tile() }));
  // Wide things: the same tile on neighbouring cells.
  for (const cell of random.some(cells, 0.15)) if (cell.x > origin.x) cells.push({ ...cell, x: cell.x - 1 });
  const { wall: _wall, unbreakable: _unbreakable, ...underStart } = random.chance(0.2) ? tile() : {};
  cells.push({ ...point(), ...underStart, start: true });
  const document = { map: grid.map((row) => row.join("")), origin, cells };
  if (random.chance(breaks)) document.breaks = random.int(1, 2);
  if (random.chance(0.3)) document.inventory = { [random.pick(ITEMS)]: random.int(1, 3), s: random.int(0, 1) };
  if (random.chance(0.35)) document.collect = random.chance(0.5) ? "all" : random.some(ITEMS);
  if (random.chance(0.25)) Object.assign(document, eightWays(random));
  return document;
}

export function eightWays(random) {
  return {
    moves: 8,
    corners: random.pick(["never", "one", "always"]),
    diagonal: random.pick([1, 1.4, Math.SQRT2, Math.SQRT2, 2]),
  };
}

/** Any mixture of query fields. A state is taken from a random walk. */
export function mixedQuery(random, document) {
  const tiles = [...new NaiveGame(document).tiles.values()];
  const point = () => random.pick(tiles).at;
  const query = {};
  if (random.chance(0.2)) query.from = random.pick(tiles.filter((tile) => !tile.wall)).at;
  if (random.chance(0.15)) query.inventory = items(random, ITEMS);
  if (random.chance(0.1)) query.breaks = random.int(0, 2);
  if (random.chance(0.2) || !new NaiveGame(document).hasGoal)
    query.to = random.chance(0.6) ? point() : random.times(1, 3, point);
  if (random.chance(0.15)) query.via = random.times(1, 3, point);
  if (random.chance(0.2)) query.state = randomState(random, new NaiveGame(document, query));
  return query;
}

function randomState(random, game) {
  let state = game.first();
  for (let left = random.int(0, 12); left > 0; left--) state = random.pick(game.moves(state))?.next ?? state;
  const pointOf = (name) => [...game.tiles].find(([key, { group }]) => key === name || `group ${group}` === name)[1].at;
  const { at, held, entered, broken, checkpoints, via } = state;
  // A game may also put its walker anywhere.
  const elsewhere = random.chance(0.25) && random.pick([...game.tiles.values()].filter((tile) => !tile.wall)).at;
  return {
    at: elsewhere || at,
    inventory: held,
    entered: entered.map(pointOf),
    broken: broken.map(pointOf),
    checkpoints,
    via,
  };
}
