/** Walls and warps are often hidden in the editor, but whatever else opens a way may be a draft which the game leaves out. */

import type { TileSpec } from "../../level/types.js";
import { orWaive } from "./doubts.js";
import type { Reading } from "./reading.js";
import type { Scene, Thing } from "./scene.js";

const CAUSES = { exit: "is an exit", item: "brings an item", warp: "is a warp", bridge: "clears what lies below" };
type Role = keyof typeof CAUSES;

function roleOf({ exit, gives, toggles, teleport }: TileSpec, clears: readonly string[]): Role | undefined {
  if (exit) return "exit";
  if ((gives ?? toggles) !== undefined) return "item";
  if (teleport !== undefined) return "warp";
  return clears.includes("wall") || clears.includes("deadly") ? "bridge" : undefined;
}

export class HiddenThings {
  private readonly suspects: { thing: Thing; role: Role }[] = [];
  /** What hides each start and exit, with undefined for those that show. */
  private readonly overEnds = new Set<string | undefined>();
  private readonly overWalls = new Set<string | undefined>();
  private showsWarp = false;

  constructor(
    private readonly scene: Scene,
    private readonly reading: Reading,
  ) {}

  see(thing: Thing, tile: TileSpec, clears: readonly string[]): void {
    const role = roleOf(tile, clears);
    if (tile.start || tile.exit) this.overEnds.add(thing.hiddenBy);
    if (tile.wall) this.overWalls.add(thing.hiddenBy);
    if (thing.hiddenBy === undefined) this.showsWarp ||= role === "warp";
    else if (role !== undefined) this.suspects.push({ thing, role });
  }

  /** A layer that holds every start and exit, all the warps, or walls with their gaps, was hidden to show the art. */
  private isMeant({ hiddenBy }: Thing, role: Role): boolean {
    if (this.overEnds.size === 1 && this.overEnds.has(hiddenBy)) return true;
    return role === "warp" ? !this.showsWarp : role === "bridge" && this.overWalls.has(hiddenBy);
  }

  report(): void {
    for (const { thing, role } of this.suspects) {
      if (this.isMeant(thing, role)) continue;
      const code = role === "exit" ? "hidden-exit" : "hidden-item";
      const cause = `${CAUSES[role]}, but ${thing.hiddenBy} is hidden`;
      this.reading.doubt(code, this.scene, thing, (what) => `${what} ${cause}. ${orWaive("Show it, delete it", code)}`);
    }
  }
}
