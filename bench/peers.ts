/** One small adapter for each pathfinder, each used as its own documentation recommends. */

import { createRequire } from "node:module";
import { createLevel, type LevelDocument, type Point, solve } from "latchpath";
import { TypedAStar } from "./baselines/a-star.js";
import { TwoStackAStar } from "./baselines/two-stacks.js";
import type { Ends } from "./plain-maps.js";

const require = createRequire(import.meta.url);

export interface Finder {
  /** Work that a query needs and that is not timed. */
  reset?(): void;
  /** Returns a way to read the path, as points joined by straight lines, which is not timed either. */
  find(ends: Ends): () => Point[];
}

export type Peer = (rows: string[], moves: 4 | 8) => Finder;

const toPoints = (pairs: number[][]): Point[] => pairs.map(([x, y]) => ({ x, y }));
const toMatrix = (rows: string[]): number[][] => rows.map((row) => [...row].map((cell) => +(cell === "#")));

export function plainDocument(map: string[], moves: 4 | 8): LevelDocument {
  return { map, moves, legend: { 2: { cost: 2 }, 3: { cost: 3 }, 5: { cost: 5 } } };
}

export const PEERS: Readonly<Record<string, Peer>> = {
  Latchpath(rows, moves) {
    const level = createLevel(plainDocument(rows, moves));
    level.prepare();
    return {
      find(ends) {
        const result = solve(level, ends);
        return () => (result.status === "solved" ? result.path : []);
      },
    };
  },

  "typed-array A*"(rows, moves) {
    const search =
      moves === 4 && !rows.some((row) => /\d/.test(row)) ? new TwoStackAStar(rows) : new TypedAStar(rows, moves);
    return {
      find({ from, to }) {
        const path = search.find(from, to);
        return () => path;
      },
    };
  },

  "l1-path-finder"(rows) {
    const cells = require("ndarray")(Uint8Array.from(toMatrix(rows).flat()), [rows.length, rows[0].length]);
    const planner = require("l1-path-finder")(cells);
    return {
      find({ from, to }) {
        const turns: number[] = [];
        planner.search(from.y, from.x, to.y, to.x, turns);
        return () => Array.from({ length: turns.length / 2 }, (_, at) => ({ x: turns[at * 2 + 1], y: turns[at * 2] }));
      },
    };
  },

  "PathFinding.js jump points"(rows) {
    const { Grid, JumpPointFinder, DiagonalMovement, Heuristic } = require("pathfinding");
    const grid = new Grid(toMatrix(rows));
    const finder = new JumpPointFinder({
      diagonalMovement: DiagonalMovement.OnlyWhenNoObstacles,
      heuristic: Heuristic.octile,
    });
    let copy = grid;
    return {
      reset() {
        copy = grid.clone();
      },
      find({ from, to }) {
        const path = finder.findPath(from.x, from.y, to.x, to.y, copy);
        return () => toPoints(path);
      },
    };
  },

  "EasyStar.js"(rows) {
    const finder = new (require("easystarjs").js)();
    finder.setGrid(rows.map((row) => [...row].map((cell) => (cell === "#" ? 0 : Number(cell) || 1))));
    finder.setAcceptableTiles([1, 2, 3, 5]);
    for (const cost of [2, 3, 5]) finder.setTileCost(cost, cost);
    finder.enableSync();
    return {
      find({ from, to }) {
        let path: Point[] = [];
        finder.findPath(from.x, from.y, to.x, to.y, (found: Point[] | null) => {
          path = found ?? [];
        });
        finder.calculate();
        return () => path;
      },
    };
  },

  "ngraph.path"(rows) {
    const module = require("ngraph.graph");
    const graph = (module.default ?? module)();
    const width = rows[0].length;
    for (const [y, row] of rows.entries()) {
      for (let x = 0; x < width; x++) {
        if (row[x] === "#") continue;
        graph.addNode(y * width + x, { x, y });
        if (row[x - 1] === ".") graph.addLink(y * width + x, y * width + x - 1);
        if (rows[y - 1]?.[x] === ".") graph.addLink(y * width + x, (y - 1) * width + x);
      }
    }
    type GraphNode = { data: Point };
    const heuristic = (a: GraphNode, b: GraphNode): number =>
      Math.abs(a.data.x - b.data.x) + Math.abs(a.data.y - b.data.y);
    const finder = require("ngraph.path").nba(graph, { heuristic });
    return {
      find({ from, to }) {
        const nodes: GraphNode[] = finder.find(from.y * width + from.x, to.y * width + to.x);
        return () => nodes.map(({ data }) => data).reverse();
      },
    };
  },

  "rot.js"(rows) {
    const { Path } = require("rot-js");
    const isOpen = (x: number, y: number): boolean => rows[y]?.[x] === ".";
    return {
      find({ from, to }) {
        const path: Point[] = [];
        new Path.AStar(to.x, to.y, isOpen, { topology: 4 }).compute(from.x, from.y, (x: number, y: number) =>
          path.push({ x, y }),
        );
        return () => path;
      },
    };
  },
};
