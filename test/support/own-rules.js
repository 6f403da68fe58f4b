// Rules on the public interface that several tests share.
import { defineRule } from "../../src/index.js";

/** A tile with the meta "well" gives the item a, and one with "gate" asks for it. */
export const wells = defineRule({
  name: "wells",
  setup(board) {
    const a = board.item("a");
    return {
      admit: (move, cell) => (board.tileAt(cell).meta === "gate" && move.get(a) === 0 ? "wants a" : undefined),
      enter: (move, cell) => (board.tileAt(cell).meta === "well" ? move.set(a, 1) : undefined),
    };
  },
});

/** Two cells to the right, over anything. */
export const hop = defineRule({
  name: "hop",
  setup: (board) => ({ actions: { hop: (move) => move.jump(board.beside(move.cell, 2, 0)) } }),
});
