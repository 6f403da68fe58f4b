import { Footsteps } from "../game/footsteps.js";
import type { PackedState } from "../game/state.js";
import type { Meter, Work } from "../search/scheduler/meter.js";
import type { Trap } from "../search/winnability/proof.js";
import type { Winnability } from "../search/winnability/reduced/winnability.js";

/** Cuts a lost game after its fatal move. That is usually the last one, so the bisection begins there. */
export function* findFatalMove(
  wins: Winnability,
  actions: readonly number[],
  giveUpAt: number,
): Work<Trap | undefined> {
  const { model } = wins.graph.regions;
  const stateAfter = (count: number): PackedState => {
    const state = model.first();
    for (let index = 0; index < count; index++) model.game.step(state, actions[index]);
    return state;
  };
  let alive = 0;
  let lost = actions.length;
  for (let middle = lost - 1; middle > alive; middle = (alive + lost) >> 1) {
    const isAlive = yield* wins.canWin(yield* wins.idOf(stateAfter(middle)), giveUpAt);
    if (isAlive === undefined) return undefined;
    if (isAlive) alive = middle;
    else lost = middle;
  }
  const state = stateAfter(alive);
  const { cell } = state;
  const footsteps = new Footsteps();
  model.game.step(state, actions[alive], footsteps);
  return { actions: actions.slice(0, lost), cell: footsteps.cells[0] ?? cell };
}

/** Where there is a planner, its first look ahead has to do. */
const SHORT_SEARCH = 20_000;

/** False also where it would take long to tell. */
export function* isPlainlyLost(wins: Winnability, state: PackedState, meter: Meter): Work<boolean> {
  const id = yield* wins.idOf(state);
  return (yield* wins.canWin(id, meter.effort + (wins.planner === undefined ? SHORT_SEARCH : 0))) === false;
}
