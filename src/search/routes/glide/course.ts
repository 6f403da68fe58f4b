/** What a move costs besides its steps, and where the walker is bound. */
import { declaredOn } from "../../../game/rule-set.js";
import type { Task } from "../../../game/task.js";
import { DIRECTIONS, type Direction } from "../../../level/directions.js";
import { moveCost } from "../../../rules/move-cost.js";
import { quarterTurns, turnCost } from "../../../rules/turn-cost.js";

/** In place of a direction: the way faced before the first move. */
export const AT_START = 4;

/** What one call of a search's inner loop returns in place of the winning state. */
export const SEARCHING = -1;
export const EXHAUSTED = -2;

export class Course {
  readonly moveCost: number;
  readonly turnCost: number;
  /** By `facing * 4 + direction`: both together. */
  readonly extras: number[];
  /** The only exit, or -1. */
  readonly exit: number;
  readonly exitX: number;
  readonly exitY: number;

  constructor(readonly task: Task) {
    const { board, goal, resumed } = task;
    const { cost = 0, facing } = declaredOn(board, turnCost) ?? {};
    const first = DIRECTIONS.indexOf((resumed?.facing ?? facing) as Direction);
    this.moveCost = declaredOn(board, moveCost) ?? 0;
    this.turnCost = cost;
    this.extras = Array.from({ length: (AT_START + 1) * 4 }, (_, index) => {
      const faced = index >> 2 === AT_START ? first : index >> 2;
      return this.moveCost + (faced < 0 ? 0 : cost * quarterTurns(faced, index & 3));
    });
    this.exit = goal.exits.size === 1 ? [...goal.exits][0] : -1;
    this.exitX = this.exit % board.width;
    this.exitY = Math.floor(this.exit / board.width);
  }

  isExit(cell: number): boolean {
    return this.exit >= 0 ? cell === this.exit : this.task.goal.exits.has(cell);
  }
}
