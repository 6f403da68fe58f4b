/** Builds a ground's indexes: its components, and then subgoals or landmarks. */
import type { Work } from "../meter.js";
import { allocate } from "../tables/arrays.js";
import type { Ground } from "./ground.js";
import { Landmarks } from "./landmarks.js";
import { numberComponents, spreadCosts } from "./spread.js";
import { SubgoalSearch } from "./subgoal-search.js";
import { LONGEST_SIDE, Subgoals } from "./subgoals.js";

const LANDMARKS = 8;
/** For each cell, with what the building needs for a while. */
export const BUILDING_BYTES = 100;

export function* buildIndexes(ground: Ground): Work<void> {
  const { grid, meter } = ground;
  const { board, prices } = grid;
  yield* grid.linkAll();
  const components = allocate(Int32Array, board.size, meter);
  const count = yield* numberComponents(grid, components);
  ground.components = components;
  const isSymmetric = grid.into === grid.out && prices.least === prices.most;
  if (isSymmetric && board.rules.moves === 8 && Math.max(board.width, board.height) <= LONGEST_SIDE) {
    const graph = new Subgoals(grid, meter);
    if (yield* graph.build()) {
      const search = new SubgoalSearch(graph, meter);
      yield* search.placeLandmarks(components, count);
      [ground.subgoals, ground.landmarks, ground.search] = [search, undefined, undefined];
      return;
    }
  }
  const landmarks = new Landmarks(
    board.size,
    LANDMARKS,
    isSymmetric,
    isSymmetric && prices.isUniform && prices.most === 1,
    meter,
  );
  yield* landmarks.fill(components, count, (sources, costs) => spreadCosts(grid, sources, costs, meter));
  ground.landmarks = landmarks;
}
