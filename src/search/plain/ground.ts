/** What is kept from one plain query to the next for one kind of walker: moves, working space and indexes. */
import type { Board } from "../../level/board.js";
import { Feature, OBSTACLE, type Tile } from "../../level/tile.js";
import { MoveGrid } from "../grid/moves.js";
import { Meter, type Work } from "../meter.js";
import { SOLID, type Terrain } from "../terrain.js";
import type { CellSearch } from "./cell-search.js";
import type { Landmarks } from "./landmarks.js";
import type { SubgoalSearch } from "./subgoal-search.js";

/** Walkers who differ in the doors that they can open each have a ground. */
const MOST_GROUNDS = 4;

const grounds = new WeakMap<Board, Ground[]>();

export class Ground {
  /** Counts what the ground holds, which outlives any one query. */
  readonly meter = new Meter(Infinity);
  readonly grid: MoveGrid;
  /** Cells expanded since the indexes were last complete. */
  debt = 0;
  /** By cell. Cells with different numbers are not joined; the reverse need not hold after an edit. */
  components: Int32Array | undefined;
  landmarks: Landmarks | undefined;
  subgoals: SubgoalSearch | undefined;
  /** The building of indexes, which a query may leave unfinished for the next. */
  building: Work<void> | undefined;
  isIndexed = false;
  search: CellSearch | undefined;
  /** The query that is using the working space. */
  user: Meter | undefined;
  private version: number;
  private readonly kinds = new WeakMap<Tile, number>();

  constructor(
    private readonly board: Board,
    private terrain: Terrain,
  ) {
    this.grid = new MoveGrid(board, terrain, -1, this.meter);
    this.version = board.version;
    this.noteKinds();
  }

  private noteKinds(): void {
    for (const id of this.board.usedIds) this.kinds.set(this.board.tiles[id], this.terrain.kinds[id]);
  }

  /** Whether it serves this terrain, which it then takes in. */
  adopt(terrain: Terrain): boolean {
    if (terrain === this.terrain) return true;
    const { board, kinds } = this;
    const missed = board.version - this.version;
    const { exceptions } = this.terrain;
    if (missed > board.edits.length || (terrain.features ^ this.terrain.features) & Feature.oneWay) return false;
    if (exceptions.size !== terrain.exceptions.size || (exceptions.size > 0 && missed > 0)) return false;
    for (const [cell, kind] of exceptions) if (terrain.exceptions.get(cell) !== kind) return false;
    if (board.usedIds.some((id) => (kinds.get(board.tiles[id]) ?? terrain.kinds[id]) !== terrain.kinds[id]))
      return false;
    this.terrain = terrain;
    if (missed > 0) this.mend(board.edits.slice(-missed));
    return true;
  }

  /** Lower bounds and "no route" outlast an edit that only takes moves away or makes them dearer. */
  private mend(edits: Board["edits"]): void {
    const { board, kinds, grid } = this;
    const oldest = new Map(edits.toReversed().map(({ cell, before }) => [cell, before]));
    this.version = board.version;
    this.noteKinds();
    for (const [cell, before] of oldest) {
      const after = board.tileAt(cell);
      const [wasOpen, isOpen] = [grid.isPassable(cell), kinds.get(after) !== SOLID];
      const corner = +((after.features & OBSTACLE) !== 0) - +((before.features & OBSTACLE) !== 0);
      const isSameFloor = wasOpen && after.enter === before.enter && after.leave === before.leave;
      if (corner === 0 && (isOpen ? isSameFloor && after.cost === before.cost : !wasOpen)) continue;
      if (corner < 0 || (isOpen && !(isSameFloor && after.cost >= before.cost)))
        this.components = this.landmarks = undefined;
      this.subgoals = this.building = undefined;
      this.isIndexed = false;
      this.debt = 0;
    }
    grid.update(this.terrain, [...oldest.keys()]);
  }
}

export function knownGround(board: Board, terrain: Terrain): Ground | undefined {
  return grounds.get(board)?.find((ground) => ground.adopt(terrain));
}

export function* groundFor(board: Board, terrain: Terrain, meter: Meter): Work<Ground> {
  let ground = knownGround(board, terrain);
  if (ground !== undefined) return ground;
  meter.reserve(board.size * 3);
  ground = new Ground(board, terrain);
  yield* ground.grid.readTraits();
  grounds.set(board, [ground, ...(grounds.get(board) ?? [])].slice(0, MOST_GROUNDS));
  return ground;
}
