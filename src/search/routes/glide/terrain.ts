/** What a move does on ground that never changes, read straight from the palette. */
import type { Task } from "../../../game/task.js";
import { DX, DY } from "../../../level/directions.js";
import { turnsOf } from "../../../rules/slide.js";
import { OPEN, type Passability } from "../../task/passability.js";

/** The bits of a tile: the directions in which it is entered, those in which it is left, and whether it kills. */
const LEAVE_SHIFT = 4;
const KILLS = 256;
const STAYS = -1;

export class Terrain {
  /** By palette id, and by `id * 4 + direction` the way in which it carries on. */
  private readonly traits: Int32Array;
  private readonly costs: Float64Array;
  private readonly turns: Int8Array;
  private readonly cells: ArrayLike<number>;
  private readonly width: number;
  private readonly height: number;
  readonly leastCost: number = Infinity;

  // Where the last move ended, the direction of its last step, and its cost.
  x = 0;
  y = 0;
  heading = 0;
  cost = 0;
  /** How many steps all moves have taken. */
  steps = 0;

  constructor({ board, progress }: Task, { kinds }: Passability) {
    this.cells = board.cells;
    this.width = board.width;
    this.height = board.height;
    this.traits = new Int32Array(board.tiles.length);
    this.costs = new Float64Array(board.tiles.length);
    this.turns = new Int8Array(board.tiles.length * 4).fill(STAYS);
    for (const id of board.usedIds) {
      const { enter, leave, cost, uses, spec } = board.tiles[id];
      const hasGear = uses.some((item) => progress.count(item) > 0);
      this.traits[id] =
        (kinds[id] === OPEN ? enter & 15 : 0) | ((leave & 15) << LEAVE_SHIFT) | (spec.deadly && !hasGear ? KILLS : 0);
      this.costs[id] = cost;
      if (kinds[id] === OPEN) this.leastCost = Math.min(this.leastCost, cost);
      if (spec.slide && !hasGear) this.turns.set(turnsOf(spec.slide).slice(0, 4), id * 4);
    }
    if (this.leastCost === Infinity) this.leastCost = 0;
  }

  /** False if the move is refused, kills or never ends. A loop is found by Brent's method. */
  move(fromX: number, fromY: number, action: number): boolean {
    const { cells, traits, costs, turns, width, height } = this;
    let x = fromX;
    let y = fromY;
    let leaves = traits[cells[y * width + x]] >> LEAVE_SHIFT;
    let cost = 0;
    let steps = 0;
    let milestone = -1;
    for (let direction = action; direction !== STAYS; ) {
      const nextX = x + DX[direction];
      const nextY = y + DY[direction];
      if (nextX < 0 || nextY < 0 || nextX >= width || nextY >= height) break;
      const cell = nextY * width + nextX;
      const id = cells[cell];
      if (!(((leaves & traits[id]) >> direction) & 1)) break;
      if (traits[id] & KILLS || cell * 4 + direction === milestone) return false;
      steps++;
      if ((steps & (steps - 1)) === 0) milestone = cell * 4 + direction;
      x = nextX;
      y = nextY;
      cost += costs[id];
      leaves = traits[id] >> LEAVE_SHIFT;
      this.heading = direction;
      direction = turns[id * 4 + direction];
    }
    this.x = x;
    this.y = y;
    this.cost = cost;
    this.steps += steps;
    return steps > 0;
  }
}
