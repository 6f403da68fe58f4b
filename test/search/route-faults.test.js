// Wrong results of routes, fields and repairs that take more than a level and a query to show.
import { describe, expect, test } from "vitest";
import { boardOf } from "../../src/api/level.js";
import { placeLocks, repair } from "../../src/design/index.js";
import { readTask } from "../../src/game/read-query.js";
import { check, createLevel, distanceField, solve } from "../../src/index.js";
import { solve as solvePlainly } from "../../src/plain/index.js";
import { searchTask } from "../../src/search/engine.js";
import { FULL_ENGINE } from "../../src/search/full-engine.js";
import { Meter, runToEnd } from "../../src/search/scheduler/index.js";
import { CompiledTask } from "../../src/search/task/index.js";
import { auditSearch } from "../support/audit.js";
import { orientationsOf } from "../support/orient.js";

const at = (x, y = 0) => ({ x, y });

function testEachWay(name, document, query, body) {
  test.each(orientationsOf(document, query))(`${name}, $name`, body);
}

describe("progress", () => {
  const coins = { map: [".#c...##..c....c..", "..#.cc.@c#c.#c.c..", "c#....c.#..#ccc.#."], breaks: 1 };
  testEachWay("no bound passes the least cost", coins, {}, ({ level }) => {
    expect(auditSearch(level, {}, 37).status).toBe("solved");
  });
});

describe("a route", () => {
  const shutAndFree = { map: ["@#z"], legend: { z: { needs: "q", cost: 0 } }, breaks: 1 };
  testEachWay("is empty if only its start is asked for", shutAndFree, { via: [at(0)] }, ({ level, query }) => {
    expect(solve(level, query)).toMatchObject({ status: "solved", cost: 0, moves: 0 });
  });

  const free = { map: ["@.,,"], legend: { ",": { cost: 1e-30 } } };
  testEachWay("ends at its first win", free, { via: [at(1)], to: [at(3), at(2)] }, ({ level, query }) => {
    expect(solve(level, query)).toMatchObject({ cost: 1, moves: 2 });
  });

  const round = { map: ["@#E", ".#,", "..E"], legend: { E: { exit: true, cost: 1e-30 }, ",": { cost: 1e-30 } } };
  testEachWay("of latchpath/plain ends at its first win", round, {}, ({ level }) => {
    expect(solvePlainly(level)).toMatchObject({ cost: 3, moves: 4, actions: { length: 4 }, path: { length: 5 } });
    expect(solvePlainly(level, { omitPath: true })).toMatchObject({ cost: 3, moves: 4 });
  });

  const gratis = { map: ["@z!"], legend: { z: { cost: 0 }, "!": { deadly: true } } };
  const either = { to: [at(1), at(0)], passive: true };
  testEachWay("is empty if its start is one goal, and another is free", gratis, either, ({ level, query }) => {
    expect(solve(level, query)).toMatchObject({ status: "solved", cost: 0, moves: 0, actions: [] });
  });

  testEachWay("outlasts the next search", { map: ["a.@..A>"] }, {}, ({ level }) => {
    const find = (document) =>
      runToEnd(searchTask(new CompiledTask(readTask(boardOf(document), {})), FULL_ENGINE, new Meter(Infinity)));
    const { cells } = find(level);
    const copy = [...cells];
    find({ map: ["@.a..A>"] });
    expect([...cells]).toEqual(copy);
  });

  const shut = { wall: true, cycle: [{}] };
  const store = { map: ["Wo.t", "#@##"], legend: { W: shut, o: { block: true }, t: { target: true } } };
  testEachWay("pushes a block from inside a wall", store, { state: { at: at(0) } }, ({ level, query }) => {
    expect(solve(level, query).cost).toBe(2);
  });
});

describe("a field", () => {
  const blockInCorner = { map: ["o@.>"], legend: { o: { block: true } } };
  testEachWay("with a block in a corner", blockInCorner, { passive: true, to: at(3) }, ({ level, query, point }) => {
    expect(distanceField(level, query).costAt(point(at(1)))).toBe(2);
    expect(distanceField(level, query).costAt(point(at(0)))).toBe(Infinity);
    expect(createLevel(level).prepare({ passive: true })).toBe(true);
  });

  const lava = { map: ["@~.>"], legend: { "~": { deadly: true } } };
  testEachWay("from deadly ground", lava, { passive: true, to: at(3) }, ({ level, query, point }) => {
    expect(solve(level, { ...query, from: point(at(1)) }).cost).toBe(2);
    expect(distanceField(level, query).costAt(point(at(1)))).toBe(2);
  });
});

describe("one edit repairs", () => {
  const takesOneEdit = ({ level }) => {
    const { edits, document } = repair(level);
    expect([check(level).passed, edits?.length, check(document).passed]).toEqual([false, 1, true]);
  };
  const spikes = { cycle: [{ deadly: true, unless: "boots" }] };
  testEachWay("by gear that a cycle names", { map: ["@.~>"], legend: { "~": spikes } }, {}, takesOneEdit);

  const legend = { i: { slide: true }, X: { wall: true, unbreakable: true } };
  testEachWay("at the end of a fatal slide", { map: ["@ii.", "XX>X"], legend, patrols: [[at(3)]] }, {}, takesOneEdit);
});

const startsOnLock = { map: ["S>", ".#"], legend: { S: { start: true, needs: "a" } } };
testEachWay("repair removes no lock under the start unless it may", startsOnLock, {}, ({ level }) => {
  const { edits } = repair(level, { kinds: ["add-wall"] });
  expect(edits.map(({ kind }) => kind)).toEqual(["add-wall"]);
});

testEachWay("placeLocks keeps meta", { map: ["@mm>"], legend: { m: { meta: "rug" } } }, {}, ({ level, point }) => {
  const locked = createLevel(placeLocks(level).document);
  expect([1, 2].map((x) => locked.tileAt(point(at(x))))).toEqual([
    { gives: "a", meta: "rug" },
    { needs: "a", meta: "rug" },
  ]);
});

describe("repair keeps meta", () => {
  const legend = { m: { meta: "rug" }, k: { gives: "a", meta: "brass" }, D: { needs: "a", meta: "arch" } };
  for (const [kind, row, metas] of [
    ["add-pickup", "@mA>", [undefined, "rug", undefined, undefined]],
    ["remove-lock", "@mD>", [undefined, "rug", "arch", undefined]],
    ["move-pickup", "@.Ak>", [undefined, "brass", undefined, undefined, undefined]],
    ["move-pickup", "@mAk>", [undefined, "rug", undefined, "brass", undefined]],
  ])
    testEachWay(`${kind} in ${row}`, { map: [row], legend }, {}, ({ level, point }) => {
      const repaired = createLevel(repair(level, { kinds: [kind] }).document);
      expect(metas.map((_, x) => repaired.tileAt(point(at(x))).meta)).toEqual(metas);
    });
});
