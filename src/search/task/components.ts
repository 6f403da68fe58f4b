import { STEPS_PER_CALL, stretch, type Work } from "../scheduler/meter.js";
import { lowestBit, type MoveGrid } from "./moves.js";

/** Numbers the parts of a grid from 1, taking one-way moves as two-way. Returns how many there are. Cells at -1 are left out. */
export function* numberComponents(grid: MoveGrid, components: Int32Array): Work<number> {
  const { out, into, offsets } = grid;
  const stack = new Int32Array(components.length);
  let count = 0;
  let scanned = 0;
  let height = 0;
  const advance = (): boolean => {
    for (let left = stretch(STEPS_PER_CALL); left > 0; left--) {
      if (height > 0) {
        const cell = stack[--height];
        for (let ways = out[cell] | into[cell]; ways !== 0; ways &= ways - 1) {
          const next = cell + offsets[lowestBit(ways)];
          if (components[next] !== 0) continue;
          components[next] = count;
          stack[height++] = next;
        }
      } else if (scanned === components.length) return false;
      else if (components[scanned++] === 0 && grid.isPassable(scanned - 1)) {
        components[scanned - 1] = ++count;
        stack[height++] = scanned - 1;
      }
    }
    return true;
  };
  for (let calls = 1; advance(); calls++) if (calls % stretch(16) === 0) yield;
  return count;
}
