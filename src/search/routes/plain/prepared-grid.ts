/** What is kept from one plain query to the next for one kind of walker: moves, working space and indexes. */

import type { Board } from "../../../level/board.js";
import type { Tile } from "../../../level/tile.js";
import type { Spread } from "../../graph/spread.js";
import type { FoundCells } from "../../scheduler/meter.js";
import { Meter, type Work } from "../../scheduler/meter.js";
import { threshold } from "../../scheduler/threshold.js";
import { MoveGrid } from "../../task/moves.js";
import { type Passability, SOLID } from "../../task/passability.js";
import { Prices } from "../../task/prices.js";
import type { CellSearch } from "./cell-search.js";
import type { Dissection } from "./dissection.js";
import { buildIndexes } from "./indexes.js";
import type { Landmarks } from "./landmarks.js";
import type { SubgoalSearch } from "./subgoal-search.js";

/** Walkers who differ in the doors that they can open each have a grid. */
const MOST_GRIDS = threshold("grids that a level keeps", 4, [1]);
/** The indexes are begun once queries have expanded this many cells for each cell of the map, or of one this large. */
const EXPANSIONS_A_CELL = threshold("expansions for each cell that pay for indexes", 2, [0, 0.01]);
const LEAST_CELLS = 1024;
/** Each building that an edit cuts short doubles that price, up to this. */
const MOST_SURCHARGE = 64;

/** What a level keeps: its grids, the newest first, and whether it has had a plain query. */
export const plainMemory = (): { grids: PreparedGrid[]; wasAsked: boolean } => ({ grids: [], wasAsked: false });

export class PreparedGrid {
  /** Counts what the grid holds, which outlives any one query. */
  readonly meter = new Meter(Infinity);
  readonly grid: MoveGrid;
  /** Cells expanded without an index since the last edit, and how many of them building has answered. */
  expansions = 0;
  spentExpansions = 0;
  private surcharge = 1;
  /** By cell. Cells with different numbers are not joined; the reverse need not hold after an edit. */
  components: Int32Array | undefined;
  landmarks: Landmarks | undefined;
  subgoals: SubgoalSearch | undefined;
  dissection: Dissection | undefined;
  /** From landings to pads, by the pair of cells. */
  readonly walks = new Map<number, FoundCells | undefined>();
  /** The building of indexes, which goes on from one query to the next. */
  private building: Work<void> | undefined;
  isIndexed = false;
  search: CellSearch | undefined;
  /** For `cellsInReach`, while no query is using it. */
  idleSpread: Spread | undefined;
  /** The query that is using the working space. */
  user: Meter | undefined;
  private version: number;
  private readonly kinds = new WeakMap<Tile, number>();

  constructor(
    private readonly board: Board,
    private passability: Passability,
  ) {
    this.grid = new MoveGrid(board, passability, -1, this.meter);
    this.version = board.version;
    this.noteKinds();
  }

  get isPaidFor(): boolean {
    return this.expansions > Math.max(LEAST_CELLS, this.board.size) * EXPANSIONS_A_CELL.value * this.surcharge;
  }

  /** Builds or mends up to the next pause. True if there is more to do. */
  build(): boolean {
    if (this.dissection?.status === "behind" && this.dissection.work()) return true;
    if (this.dissection?.status === "spoilt") this.dropIndexes();
    if (this.isIndexed) return false;
    this.building ??= buildIndexes(this);
    if (!this.building.next().done) return true;
    this.building = undefined;
    this.isIndexed = true;
    this.surcharge = 1;
    return false;
  }

  private dropIndexes(): void {
    if (this.dissection?.status === "spoilt") this.dissection = undefined;
    this.subgoals = this.building = undefined;
    this.isIndexed = false;
  }

  private noteKinds(): void {
    for (const id of this.board.usedIds) this.kinds.set(this.board.tiles[id], this.passability.kinds[id]);
  }

  /** Whether it serves this terrain, which it then takes in. */
  adopt(passability: Passability): boolean {
    if (passability === this.passability) return true;
    const { board, kinds } = this;
    const missed = board.version - this.version;
    const { exceptions } = this.passability;
    if (missed > board.edits.length || passability.isDirected !== this.passability.isDirected) return false;
    if (exceptions.size !== passability.exceptions.size || (exceptions.size > 0 && missed > 0)) return false;
    for (const [cell, kind] of exceptions) if (passability.exceptions.get(cell) !== kind) return false;
    if (board.usedIds.some((id) => (kinds.get(board.tiles[id]) ?? passability.kinds[id]) !== passability.kinds[id]))
      return false;
    // This may find no memory, so it comes before anything says that the edits are taken in.
    const prices = missed > 0 ? new Prices(board, passability) : undefined;
    this.passability = passability;
    if (prices !== undefined) this.mend(board.edits.slice(-missed), prices);
    return true;
  }

  /** Lower bounds and "no route" outlast an edit that only takes moves away or makes them dearer. */
  private mend(edits: Board["edits"], prices: Prices): void {
    const { board, kinds, grid } = this;
    const changed: number[] = [];
    const oldest = new Map(edits.toReversed().map(({ cell, before }) => [cell, before]));
    this.version = board.version;
    this.noteKinds();
    for (const [cell, before] of oldest) {
      const after = board.tileAt(cell);
      const wasOpen = grid.isPassable(cell);
      const isOpen = kinds.get(after) !== SOLID;
      const corner = +after.isObstacle - +before.isObstacle;
      const isSameFloor = wasOpen && after.enter === before.enter && after.leave === before.leave;
      if (corner === 0 && (isOpen ? isSameFloor && after.cost === before.cost : !wasOpen)) continue;
      if (corner < 0 || (isOpen && !(isSameFloor && after.cost >= before.cost)))
        this.components = this.landmarks = undefined;
      changed.push(cell);
    }
    grid.update(this.passability, prices, [...oldest.keys()]);
    this.walks.clear();
    for (const cell of changed) this.dissection?.noteEdit(cell);
    const { status = "spoilt" } = this.dissection ?? {};
    // A dissection that is built needs nothing else, and one that is being built goes on.
    if (changed.length === 0 || (status === "behind" && this.isIndexed)) return;
    if (status === "spoilt" || status === "too large") {
      if (this.building !== undefined) this.surcharge = Math.min(MOST_SURCHARGE, this.surcharge * 2);
      this.expansions = this.spentExpansions = 0;
    }
    this.dropIndexes();
  }
}

export function knownGrid(board: Board, passability: Passability): PreparedGrid | undefined {
  return board.kept(plainMemory).grids.find((prepared) => prepared.adopt(passability));
}

export function* preparedGridFor(board: Board, passability: Passability, meter: Meter): Work<PreparedGrid> {
  let prepared = knownGrid(board, passability);
  if (prepared !== undefined) return prepared;
  meter.reserve(board.size * 3);
  prepared = new PreparedGrid(board, passability);
  yield* prepared.grid.readTraits();
  const memory = board.kept(plainMemory);
  memory.grids = [prepared, ...memory.grids].slice(0, MOST_GRIDS.value);
  return prepared;
}
