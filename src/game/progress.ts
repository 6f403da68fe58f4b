/** What the walker holds and has changed when a search begins, by name and by cell. Searches pack it as they need. */
export class Progress {
  /** The cell by which each used first entry was made, keyed by `entryKeyOf`. */
  readonly entered = new Map<number | string, number>();
  readonly broken = new Set<number>();
  checkpoints = 0;
  via = 0;

  constructor(
    /** No count is 0. */
    readonly inventory: ReadonlyMap<string, number>,
  ) {}

  without(item: string): Progress {
    const inventory = new Map([...this.inventory].filter(([name]) => name !== item));
    return Object.assign(new Progress(inventory), this, { inventory });
  }

  count(item: string): number {
    return this.inventory.get(item) ?? 0;
  }
}
