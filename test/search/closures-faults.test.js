// Wrong results of the search over closures that take more than a level and a query to show.
import { expect, test } from "vitest";
import { check, defineRule, solve } from "../../src/index.js";
import { orientationsOf } from "../support/orient.js";

const doubler = defineRule({
  name: "doubler",
  setup(board) {
    const s = board.item("s");
    return { enter: (move, cell) => (board.tileAt(cell).meta === "well" ? move.set(s, 2) : undefined) };
  },
});
const legend = { T: { toggles: "s" }, w: { meta: "well" }, D: { needs: { s: 2 } } };

test.each(orientationsOf({ map: ["T@wD>"], legend, rules: [doubler] }))(
  "a rule of one's own sets a toggled name to 2, $name",
  ({ level }) => {
    expect(solve(level).cost).toBe(3);
    for (const prover of ["reduced", "direct"]) expect(check(level, { prover }).status).toBe("ok");
  },
);
