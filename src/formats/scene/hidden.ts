/** Walls and warps are often hidden in the editor, but an exit or a key that is may be a draft which the game leaves out. */

import type { TileSpec } from "../../level/types.js";
import { orWaive } from "./doubts.js";
import type { Reading } from "./reading.js";
import type { Scene, Thing } from "./scene.js";

export class HiddenThings {
  private readonly suspects: { thing: Thing; isExit: boolean }[] = [];
  /** What hides each start and exit, with undefined for those that show. */
  private readonly overEnds = new Set<string | undefined>();

  constructor(
    private readonly scene: Scene,
    private readonly reading: Reading,
  ) {}

  see(thing: Thing, { start, exit, gives, toggles }: TileSpec): void {
    if (start || exit) this.overEnds.add(thing.hiddenBy);
    if (thing.hiddenBy !== undefined && (exit ?? gives ?? toggles) !== undefined)
      this.suspects.push({ thing, isExit: exit === true });
  }

  report(): void {
    for (const { thing, isExit } of this.suspects) {
      // A layer that holds every start and exit is no draft, and was hidden to show the art.
      if (this.overEnds.size === 1 && this.overEnds.has(thing.hiddenBy)) continue;
      const code = isExit ? "hidden-exit" : "hidden-item";
      const cause = `${isExit ? "is an exit" : "brings an item"}, but ${thing.hiddenBy} is hidden`;
      this.reading.doubt(code, this.scene, thing, (what) => `${what} ${cause}. ${orWaive("Show it, delete it", code)}`);
    }
  }
}
