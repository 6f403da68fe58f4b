/** The floor of a level of blocks and targets, numbered from 0, and what is known about it before any block has moved. */

import type { Board } from "../../../level/board.js";
import { neighbourOf } from "../../../level/directions.js";
import { allocate } from "../../graph/arrays.js";
import type { Meter, Work } from "../../scheduler/meter.js";

/** The number of pushes where there is no way. It is above any true total: the most blocks times the most cells. */
export const NO_WAY = 1 << 23;

export class Warehouse {
  /** The number of squares, which also stands for every wall. */
  readonly wall: number;
  /** By `square * 4 + direction`. */
  readonly neighbours: Int32Array;
  readonly squares = new Map<number, number>();
  readonly targets: number[];
  readonly isTarget: Uint8Array;
  /** By `square * targets.length + target`: the fewest pushes, were there no other block. */
  readonly pushes: Int32Array;
  /** By square: 1 if a block there can reach some target. */
  readonly isLive: Uint8Array;

  /** The floor is all that is joined to the `seeds`. */
  constructor(
    board: Board,
    isOpen: (cell: number) => boolean,
    seeds: readonly number[],
    targets: readonly number[],
    private readonly meter: Meter,
  ) {
    const { squares } = this;
    for (const cell of [...seeds, ...targets]) if (!squares.has(cell)) squares.set(cell, squares.size);
    for (const cell of squares.keys()) {
      for (let direction = 0; direction < 4; direction++) {
        const next = neighbourOf(board, cell, direction);
        if (next >= 0 && isOpen(next) && !squares.has(next)) squares.set(next, squares.size);
      }
    }
    this.wall = squares.size;
    meter.reserve(this.wall * 48);
    this.neighbours = allocate(Int32Array, (this.wall + 1) * 4, meter).fill(this.wall);
    for (const [cell, square] of squares) {
      for (let direction = 0; direction < 4; direction++) {
        this.neighbours[square * 4 + direction] = squares.get(neighbourOf(board, cell, direction)) ?? this.wall;
      }
    }
    this.targets = targets.map((cell) => squares.get(cell) as number);
    this.isTarget = allocate(Uint8Array, this.wall + 1, meter);
    this.isLive = allocate(Uint8Array, this.wall + 1, meter);
    this.pushes = allocate(Int32Array, this.wall * targets.length, meter).fill(NO_WAY);
  }

  /** Pulls a block away from each target. */
  *measure(): Work<void> {
    const { neighbours, pushes, targets, wall, meter } = this;
    for (const [target, first] of targets.entries()) {
      const reached = [first];
      this.isTarget[first] = 1;
      pushes[first * targets.length + target] = 0;
      for (const square of reached) {
        this.isLive[square] = 1;
        for (let direction = 0; direction < 4; direction++) {
          const before = neighbours[square * 4 + direction];
          if (neighbours[before * 4 + direction] === wall || pushes[before * targets.length + target] < NO_WAY)
            continue;
          pushes[before * targets.length + target] = pushes[square * targets.length + target] + 1;
          reached.push(before);
        }
      }
      meter.effort += reached.length * 4;
      if (meter.isDue()) yield;
    }
  }
}
