/** The level as a walker with its own `costs` meets it: a second board, which the level keeps and which follows its edits. */

import type { Board, Change } from "../level/board.js";
import { LevelError } from "../level/errors.js";
import { keepAmongFew } from "../level/lists.js";
import { show } from "../level/phrases.js";
import { isSlip } from "../level/slips.js";
import type { Tile } from "../level/tile.js";
import type { Query } from "../level/types.js";

type Costs = NonNullable<Query["costs"]>;

const MOST_KINDS = 16;

const keptBoards = (): Map<string, TerrainBoard> => new Map();

class TerrainBoard {
  private board = this.source;
  private readonly tiles = new WeakMap<Tile, Tile>();
  private version = -Infinity;

  constructor(
    private readonly source: Board,
    private readonly costs: ReadonlyMap<string | undefined, number | false>,
  ) {}

  /** Up to date. */
  follow(): Board {
    const { source } = this;
    const missed = source.version - this.version;
    if (missed > source.edits.length) this.board = source.with({ forEach: (change) => this.meetAll(change) });
    else if (missed > 0)
      this.board.follow(new Map(source.edits.slice(-missed).map(({ cell }) => [cell, this.meet(source.tileAt(cell))])));
    this.version = source.version;
    return this.board;
  }

  private meetAll(change: Change): void {
    const { cells, tiles } = this.source;
    const met = tiles.map((tile) => this.meet(tile));
    for (let cell = 0; cell < cells.length; cell++)
      if (met[cells[cell]] !== tiles[cells[cell]]) change(met[cells[cell]], cell);
  }

  /** What lies on the ground, and its part in the goal, stay. */
  private meet(tile: Tile): Tile {
    const { terrain, start, exit, checkpoint, target, gives, group } = tile.spec;
    const cost = this.costs.get(terrain);
    if (cost === undefined) return tile;
    if (!this.tiles.has(tile)) {
      const floor = { start, exit, checkpoint, target, gives, group: gives === undefined ? undefined : group };
      const spec = cost === false ? { wall: true, unbreakable: true, target } : { ...floor, cost };
      this.tiles.set(
        tile,
        this.source.rules.compileTile(spec, `costs.${terrain}`, () => -1),
      );
    }
    return this.tiles.get(tile) as Tile;
  }
}

/** One set of costs may serve levels that lack some of its terrains, so only a slip is refused. */
function requireSpelling({ tiles }: Board, costs: Costs): void {
  const terrains = new Set(tiles.flatMap(({ spec }) => spec.terrain ?? []));
  for (const name of Object.keys(costs).filter((named) => !terrains.has(named))) {
    const meant = [...terrains].find((terrain) => !Object.hasOwn(costs, terrain) && isSlip(name, terrain));
    if (meant === undefined) continue;
    const cause = `query.costs has ${show(name)}, and the level has ${show(meant)}`;
    throw new LevelError("bad-value", `${cause}. Spell them alike, or give a cost for both.`);
  }
}

export function withCosts(board: Board, costs: Costs): Board {
  const make = (): TerrainBoard => {
    requireSpelling(board, costs);
    return new TerrainBoard(board, new Map(Object.entries(costs)));
  };
  return keepAmongFew(board.kept(keptBoards), JSON.stringify(costs), MOST_KINDS, make).follow();
}
