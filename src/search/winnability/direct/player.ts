import { ILLEGAL } from "../../../game/game.js";
import type { PackedState } from "../../../game/state.js";
import { Spread } from "../../graph/spread.js";
import type { Meter, Work } from "../../scheduler/meter.js";
import type { MoveGraph } from "./move-graph.js";

/** Plays edges on a real state. */
export class Player {
  readonly actions: number[] = [];
  readonly state: PackedState;
  private readonly spread: Spread;

  constructor(
    private readonly graph: MoveGraph,
    private readonly meter: Meter,
  ) {
    this.state = graph.first.clone();
    this.spread = new Spread(graph.regionOf.length, true, meter);
  }

  get place(): number {
    return this.graph.learning.places[this.state.cell] - 1;
  }

  /** Walks through its region to an edge, and makes that move. */
  *take(last: number): Work<void> {
    const { graph, spread } = this;
    const { firstEdges, tails, heads, regionOf } = graph;
    const goal = tails.values[last];
    spread.clear();
    spread.offer(this.place, 0, -1);
    yield* spread.run((place) => {
      for (let edge = firstEdges.values[place]; edge < firstEdges.values[place + 1]; edge++) {
        const head = heads.values[edge];
        if (graph.isQuiet(edge) && regionOf[head] === regionOf[goal]) spread.offer(head, spread.costs[place] + 1, edge);
      }
      return place === goal;
    });
    const edges = [last];
    for (let edge = spread.links[goal]; edge >= 0; edge = spread.links[tails.values[edge]]) edges.push(edge);
    this.meter.reserve(edges.length * 8);
    for (const edge of edges.reverse()) {
      const action = graph.actions.values[edge];
      if (graph.game.step(this.state, action) === ILLEGAL) throw new Error("A learnt move is illegal.");
      this.actions.push(action);
    }
  }
}
