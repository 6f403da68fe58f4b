import type { Board } from "../../level/board.js";
import { SOLID, type Terrain } from "../terrain.js";

/** Sums of floats are trusted to this share. */
export const TIE = 1e-10;
const MOST_WHOLE_COST = 500;
/** Sums of the same costs in another order differ in their last bits, which is no improvement. */
export const CLEARLY_LESS = 1 - 2 ** -48;

/** What moves cost on some terrain. */
export class Prices {
  /** By palette id. */
  readonly costs: Float64Array;
  readonly least: number;
  readonly most: number;
  /** What a move in each direction multiplies a tile's cost by. */
  readonly factors: Float64Array;
  readonly isWhole: boolean;
  /** Whether every move costs the same. */
  readonly isUniform: boolean;
  /**
   * A* multiplies the cost so far by this, so that among equal totals the route that has come further goes first. It
   * can miss the best cost by that share at most, which with small whole costs is less than 1.
   */
  readonly costWeight: number;

  constructor(board: Board, { kinds, exceptions }: Terrain) {
    const diagonal = board.rules.moves === 8 ? board.rules.diagonal : 1;
    const ids = board.usedIds.filter((id) => kinds[id] !== SOLID);
    for (const cell of exceptions.keys()) ids.push(board.cells[cell]);
    this.costs = new Float64Array(board.tiles.length);
    let [least, most, isWhole] = [Infinity, 0, Number.isInteger(diagonal)];
    for (const id of ids) {
      const { cost } = board.tiles[id];
      this.costs[id] = cost;
      [least, most] = [Math.min(least, cost), Math.max(most, cost)];
      isWhole &&= Number.isInteger(cost);
    }
    [this.least, this.most, this.isWhole] = [Math.min(least, most), most, isWhole];
    this.factors = Float64Array.of(1, 1, 1, 1, diagonal, diagonal, diagonal, diagonal);
    this.isUniform = this.least === most && diagonal === 1;
    this.costWeight = isWhole && most > MOST_WHOLE_COST ? 1 : 1 - TIE;
  }
}
