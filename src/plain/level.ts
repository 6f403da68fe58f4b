/** A level of plain ground, with the moves and the working space that its queries share. */

import type { Board } from "../level/board.js";
import { type Compiled, compileLevel } from "../level/compile.js";
import { scanByLoop } from "../level/id-counts.js";
import { cellAt } from "../level/points.js";
import { copySpec } from "../level/tile.js";
import type { LevelDocument, Point, TileSpec } from "../level/types.js";
import { validate } from "../level/validate.js";
import type { CellSearch } from "../search/routes/plain/cell-search.js";
import { Meter, runToEnd } from "../search/scheduler/meter.js";
import { MoveGrid } from "../search/task/moves.js";
import { OPEN, type Passability, SOLID } from "../search/task/passability.js";
import { Prices } from "../search/task/prices.js";
import { PLAIN_RULES, refuse } from "./rules.js";

export interface Ground {
  readonly grid: MoveGrid;
  search?: CellSearch;
}

/** Not part of the public interface. */
export let groundOf: (level: PlainLevel) => Ground;

function passabilityOf({ tiles, usedTiles }: Board): Passability {
  const kinds = tiles.map(({ isBarrier }) => (isBarrier ? SOLID : OPEN));
  return {
    kinds,
    exceptions: new Map(),
    features: 0,
    isDirected: usedTiles.some(({ isOneWay }) => isOneWay),
    breaksLeft: 0,
  };
}

/** A compiled level of plain ground. It serves any number of queries. */
export class PlainLevel {
  readonly width: number;
  readonly height: number;
  readonly #compiled: Compiled;
  #ground: Ground | undefined;

  static {
    groundOf = (level) => {
      if (level.#ground !== undefined) return level.#ground;
      const { board } = level.#compiled;
      level.#ground = { grid: new MoveGrid(board, passabilityOf(board), -1, new Meter(Infinity)) };
      runToEnd(level.#ground.grid.readTraits());
      return level.#ground;
    };
  }

  constructor(document: LevelDocument) {
    this.#compiled = compileLevel(document, PLAIN_RULES, scanByLoop);
    refuse(document, "breaks", "The level");
    ({ width: this.width, height: this.height } = this.#compiled.board);
  }

  /** A copy of one cell's tile. */
  tileAt(point: Point): TileSpec {
    const { board } = this.#compiled;
    return copySpec(board.tileAt(cellAt(board, point)).spec);
  }

  /** Replaces one cell's tile; `{}` is floor. A tile that is refused leaves the level as it was. */
  setTile(point: Point, tile: TileSpec): void {
    const { board, resolve } = this.#compiled;
    const cell = cellAt(board, point);
    validate(PLAIN_RULES.tileSchema, tile, "tile");
    board.edit(cell, resolve(tile, "for setTile", point.map));
    const passability = passabilityOf(board);
    const grid = this.#ground?.grid;
    if (passability.isDirected && grid?.into === grid?.out) this.#ground = undefined;
    else grid?.update(passability, new Prices(board, passability), [cell]);
  }
}

/**
 * Validates and compiles a document with floor, walls, costs, one-way tiles, a start and exits, and 4 or 8 moves. Any other
 * rule throws a `LevelError` with the code `unsupported`, which names it. A level is returned as it is.
 *
 * @example
 * const level = createLevel({ map: ["@.#", "..>"], moves: 8 });
 * level.setTile({ x: 2, y: 0 }, { cost: 3 });
 * console.log(level.tileAt({ x: 2, y: 0 })); // { cost: 3 }
 */
export function createLevel(document: LevelDocument | PlainLevel): PlainLevel {
  return document instanceof PlainLevel ? document : new PlainLevel(document);
}
