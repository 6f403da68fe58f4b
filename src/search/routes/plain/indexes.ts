/** Builds a grid's indexes: its components, and the first of subgoals, a dissection and landmarks that fits it. */

import { hasWasm } from "../../../wasm/module.js";
import { allocate } from "../../graph/arrays.js";
import { Spread } from "../../graph/spread.js";
import type { Work } from "../../scheduler/meter.js";
import { threshold } from "../../scheduler/threshold.js";
import { numberComponents } from "../../task/components.js";
import type { MoveGrid } from "../../task/moves.js";
import { orNoMemory } from "../machine.js";
import { allCore, contractGraph } from "./contraction.js";
import { DISSECTION_BYTES, Dissection, suitsDissection } from "./dissection.js";
import { Landmarks } from "./landmarks.js";
import type { PreparedGrid } from "./prepared-grid.js";
import { SubgoalSearch } from "./subgoal-search.js";
import { LONGEST_SIDE, Subgoals } from "./subgoals.js";

const LANDMARKS = 8;

const fitsFloat = ({ prices }: MoveGrid): boolean => prices.least > 1e-20 && prices.most < 1e20;

/** Whether all cells cost the same, and every move can be undone. */
const isEven = ({ into, out, prices }: MoveGrid): boolean => into === out && prices.least === prices.most;

/** A hierarchy of a larger map would take more memory to build than a query has by default. */
const MOST_CONTRACTED_CELLS = threshold("cells of a map that is contracted", 2 ** 22, [0]);
/** A shortcut names its parts in 24 bits. */
const MOST_CONTRACTED_EDGES = 2 ** 24;
const MOST_DISSECTED_CELLS = threshold("cells of a map that is dissected", 2 ** 21, [0]);

/** For each cell, with what the building needs for a while. */
export function buildingBytes(grid: MoveGrid): number {
  if (isEven(grid)) return grid.board.size <= MOST_CONTRACTED_CELLS.value ? 200 : 100;
  return grid.board.size <= MOST_DISSECTED_CELLS.value ? DISSECTION_BYTES + 60 : 100;
}

/** Where the platform has no memory for them, queries go on without. */
export function* buildIndexes(prepared: PreparedGrid): Work<void> {
  if (yield* orNoMemory(buildEach(prepared))) return;
  // Components from before an edit would pass for exact, and landmarks hold only along with them.
  prepared.components = prepared.landmarks = undefined;
}

function* buildEach(prepared: PreparedGrid): Work<true> {
  const { grid, meter } = prepared;
  const { board } = grid;
  yield* grid.linkAll();
  // It goes first, since it alone outlasts the edits that come while it is built.
  if (!isEven(grid) && board.size <= MOST_DISSECTED_CELLS.value && suitsDissection(grid) && hasWasm()) {
    yield* orNoMemory(buildDissection(prepared));
  }
  const components = allocate(Int32Array, board.size, meter);
  const count = yield* numberComponents(grid, components);
  prepared.components = components;
  if (isEven(grid) && Math.max(board.width, board.height) <= LONGEST_SIDE && fitsFloat(grid) && hasWasm())
    prepared.subgoals = yield* orNoMemory(buildSubgoals(prepared, components, count));
  if (prepared.subgoals !== undefined) prepared.dissection = undefined;
  if (prepared.subgoals !== undefined || prepared.dissection?.status === "ready") {
    prepared.landmarks = undefined;
    prepared.search = undefined;
  } else if (fitsFloat(grid)) prepared.landmarks = yield* buildLandmarks(prepared, components, count);
  return true;
}

function* buildDissection(prepared: PreparedGrid): Work<void> {
  do {
    if (prepared.dissection === undefined || prepared.dissection.status === "spoilt")
      prepared.dissection = new Dissection(prepared.grid);
    while (prepared.dissection.work()) yield;
  } while (prepared.dissection.status === "spoilt");
}

function* buildSubgoals(
  { grid, meter }: PreparedGrid,
  components: Int32Array,
  count: number,
): Work<SubgoalSearch | undefined> {
  const subgoals = new Subgoals(grid);
  const graph = yield* subgoals.build();
  if (graph === undefined) return undefined;
  const { size } = grid.board;
  const contraction = contractGraph(graph, subgoals.diagonalCost / grid.prices.most, size);
  const mayContract = size <= MOST_CONTRACTED_CELLS.value && graph.edges.length < MOST_CONTRACTED_EDGES;
  const contracted = mayContract ? yield* orNoMemory(contraction) : undefined;
  const hierarchy = contracted ?? allCore(graph);
  const search = new SubgoalSearch(subgoals, hierarchy);
  yield* search.noteParts(hierarchy);
  if (!(yield* search.fillTable(hierarchy))) yield* search.placeLandmarks(hierarchy, components, count, meter);
  return search;
}

function* buildLandmarks({ grid, meter }: PreparedGrid, components: Int32Array, count: number): Work<Landmarks> {
  const { board, prices } = grid;
  const movesCostOne = isEven(grid) && prices.isUniform && prices.most === 1;
  const landmarks = new Landmarks(new Float32Array(board.size * LANDMARKS), LANDMARKS, isEven(grid), movesCostOne);
  const spread = new Spread(board.size, prices.isUniform, meter);
  yield* landmarks.fill(components, count, spread, (cell) => {
    grid.offerStepsFrom(spread, cell, spread.costs[cell]);
    return false;
  });
  return landmarks;
}
