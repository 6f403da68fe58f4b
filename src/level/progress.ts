import type { Board } from "./board.js";

/** Everything that a walker carries or has changed, apart from where it stands. */
export class Progress {
  constructor(
    /** No count is 0. */
    readonly inventory: Map<string, number>,
    /** The cell by which each used first entry was made, keyed by {@link entryOf}. */
    readonly entered: Map<number | string, number> = new Map(),
    readonly broken: Set<number> = new Set(),
    public checkpoints = 0,
    public via = 0,
    /** How many of the goal's pickups are still to be entered. */
    public uncollected = 0,
  ) {}

  clone(): Progress {
    const { inventory, entered, broken, checkpoints, via, uncollected } = this;
    return new Progress(new Map(inventory), new Map(entered), new Set(broken), checkpoints, via, uncollected);
  }

  count(item: string): number {
    return this.inventory.get(item) ?? 0;
  }

  add(item: string, change: number): void {
    const count = this.count(item) + change;
    if (count === 0) this.inventory.delete(item);
    else this.inventory.set(item, count);
  }
}

/** What a cell's first entry is filed under: its group, or else the cell itself. */
export function entryOf(board: Board, cell: number): number | string {
  return board.tileAt(cell).group ?? cell;
}
