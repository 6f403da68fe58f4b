/** The general search on a rule that no shortcut knows, beside a breadth-first search written for that rule alone. */
import * as v from "valibot";
import { Level } from "../../src/api/level.js";
import type { Rule } from "../../src/game/rule.js";
import { solve, type TileSpec } from "../../src/index.js";
import { RULES } from "../../src/rules/index.js";
import { toRows } from "../../src/sample/grids.js";
import { Random } from "../../src/sample/random.js";
import { FULL_ENGINE } from "../../src/search/full-engine.js";
import { FAMILIES } from "../maps.js";
import { Comparison } from "../measure.js";

const COLOURS = 4;
const POTS = "pqrs";
const GATES = "PQRS";
const SIDE = 500;

type Paint = { paint?: number; only?: number };

/** A pot paints the walker, and a gate admits only one colour. */
function paintRule(hasFootprint: boolean): Rule<Paint> {
  const rule: Rule<Paint> = {
    name: "paint",
    tileFields: { paint: v.optional(v.number()), only: v.optional(v.number()) },
    declare: (spec) => ({ paint: (spec as Paint).paint, only: (spec as Paint).only }),
    bind(setup) {
      const colour = setup.counter("colour", COLOURS - 1);
      const on = setup.onTiles(rule);
      return {
        admit(game, _cell, tile) {
          const only = on(tile)?.only;
          return only === undefined || only === colour.read(game.state) ? undefined : "wants another colour";
        },
        enter(game, _cell, tile) {
          const paint = on(tile)?.paint;
          if (paint !== undefined) colour.write(game.state, paint);
        },
        footprint: hasFootprint ? (cell) => (on(setup.board.tileAt(cell)) ? "stateful" : "nothing") : undefined,
      };
    },
  };
  return rule;
}

function searchByHand(rows: readonly string[]): number {
  const pitch = rows[0].length + 1;
  const size = pitch * (rows.length + 2);
  const cells = new Uint8Array(size).fill(35);
  new TextEncoder().encodeInto(rows.join("#"), cells.subarray(pitch));
  const distances = new Int32Array(size * COLOURS).fill(-1);
  const queue = new Int32Array(size * COLOURS);
  const offsets = [-pitch, pitch, -1, 1];
  const goal = pitch * rows.length + pitch - 2;
  queue[0] = pitch * COLOURS;
  distances[queue[0]] = 0;
  for (let head = 0, tail = 1; head < tail; head++) {
    const state = queue[head];
    const colour = state & (COLOURS - 1);
    if (state >> 2 === goal) return distances[state];
    for (let direction = 0; direction < 4; direction++) {
      const cell = (state >> 2) + offsets[direction];
      const symbol = cells[cell];
      if (symbol === 35 || (symbol >= 80 && symbol < 84 && symbol - 80 !== colour)) continue;
      const next = cell * COLOURS + (symbol >= 112 ? symbol - 112 : colour);
      if (distances[next] >= 0) continue;
      distances[next] = distances[state] + 1;
      queue[tail++] = next;
    }
  }
  return -1;
}

export function general(seed: number): void {
  const random = new Random(seed);
  const legend = Object.fromEntries(
    [...POTS].flatMap((pot, colour) => [
      [pot, { paint: colour } as TileSpec],
      [GATES[colour], { only: colour } as TileSpec],
    ]),
  );
  const query = { from: { x: 0, y: 0 }, to: { x: SIDE - 1, y: SIDE - 1 } };
  const maps = ["scatter 20%", "rooms", "maze, width 8"].map((family) => {
    const paintFloor = (): string => (random.chance(0.04) ? random.pick(POTS + POTS + GATES) : ".");
    return {
      family,
      map: toRows(FAMILIES[family](random, SIDE)).map((row) => row.replace(/(?<!^)\.(?!$)/g, paintFloor)),
    };
  });
  for (const hasFootprint of [true, false]) {
    const rules = RULES.with([paintRule(hasFootprint)]);
    const table = new Comparison(
      `A rule of four colours, ${hasFootprint ? "with" : "without"} a footprint, on ${SIDE}×${SIDE}`,
    );
    for (const { family, map } of maps) {
      table.add(family, [map], searchByHand, (rows) => {
        const result = solve(new Level({ map: rows, legend }, { ...FULL_ENGINE, rules }), query);
        return result.status === "solved" ? result.cost : -1;
      });
    }
    table.close("0.33×");
  }
}
