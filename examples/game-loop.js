// A hero fetches a key and leaves while two guards give chase. Run it with `node examples/game-loop.js`.
import { createLevel, distanceField, initialState, legalMoves, solve } from "latchpath";

const level = createLevel({
  map: ["@...#......a", ".##.#.####..", "............", ".####.##A###", "......#....>"],
});
let hero = initialState(level);
let guards = [
  { x: 0, y: 4 },
  { x: 1, y: 4 },
];

for (let turn = 1; ; turn++) {
  // Half way through, the ceiling comes down. Later queries see it.
  if (turn === 4) level.setTile({ x: 6, y: 0 }, { wall: true });

  // The hero plans from its present state, and gives the guards a wide berth.
  const plan = solve(level, { state: hero, avoid: guards.map((guard) => ({ ...guard, cost: 20 })) });
  const [, step] = plan.path;
  const move = legalMoves(level, hero).find(({ path: [cell] }) => cell.x === step.x && cell.y === step.y);
  hero = move.state;
  console.log(`turn ${turn}: ${move.direction}`, ...move.events.map(({ kind }) => kind));
  if (move.won) break;

  // One field serves every guard. They hold the key already, so nothing on the way changes them.
  const chase = distanceField(level, { to: hero.at, inventory: "a" });
  if (turn % 2 === 0) guards = guards.map((guard) => chase.next(guard) ?? guard);
}
console.log("The hero is out.");
