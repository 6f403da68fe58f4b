import { describe, expect, test } from "vitest";
import { EDIT_KINDS, repair } from "../../src/design/index.js";
import { check, createLevel, reachableCells, solve } from "../../src/index.js";
import { RULES } from "../../src/rules/index.js";
import { forSeeds, Tally } from "../support/agree.js";
import { answers, fixture, IS_QUICK, refusal } from "../support/environment.js";
import { edited, everyEdit, fewestEdits, naivePasses, spell, tilesOf } from "../support/every-edit.js";
import { NaiveGame } from "../support/naive.js";
import { eightWays, maze, scatter, soundLevel } from "../support/random.js";

const ARROWS = { "(": { enter: "left" }, ")": { enter: "right" }, "=": { wall: true, unbreakable: true } };
const said = ({ edits }) => edits.map(({ description }) => description);
const passes = (document) => refusal(() => check(document)) === "accepted" && check(document).passed;

/** Each edit is one that may be made, and together they give the document. */
function expectHonest(document, { edits, document: result }, kinds, judge) {
  let level = document;
  for (const { kind, cells } of edits) {
    const next = edited(level, cells);
    const allowed = [...everyEdit(level, document)].filter(([other]) => other === kind);
    expect(kinds).toContain(kind);
    expect(allowed.map(([, other]) => spell(edited(level, other)))).toContain(spell(next));
    level = next;
  }
  expect(spell(result)).toBe(spell(level));
  expect(judge(result)).toBe(true);
}

function agreeWithEveryEdit(seeds, most, make, judge = naivePasses) {
  const tally = new Tally();
  forSeeds(seeds, (random, note) => {
    let document = make(random);
    while (!new NaiveGame(document).hasGoal || passes(document)) document = make(random);
    const kinds = random.chance(0.2) ? EDIT_KINDS : [...new Set(random.times(1, 3, () => random.pick(EDIT_KINDS)))];
    note(document, kinds);
    const fewest = fewestEdits(document, kinds, most, judge);
    const result = repair(document, { kinds, most });
    expect(result.edits?.length ?? result.status).toBe(fewest === Infinity ? "impossible" : fewest);
    for (const offer of result.edits ? [result, ...result.alternatives] : []) {
      expect(offer.edits).toHaveLength(fewest);
      expectHonest(document, offer, kinds, judge);
    }
    tally.count(String(fewest));
  });
  return tally;
}

const drawn = (width, height, things) => (random) => {
  const grid = random.chance(0.5) ? maze(random, width, height, 1) : scatter(random, width, height, 0.3);
  for (const symbol of `${random.times(2, 6, () => random.pick(things)).join("")}>@`)
    grid[random.int(0, height - 1)][random.int(0, width - 1)] = symbol;
  return { map: grid.map((row) => row.join("")), legend: ARROWS, ...(random.chance(0.15) && eightWays(random)) };
};

describe("against trying every edit", () => {
  test("keys, doors and locks", () => {
    agreeWithEveryEdit(70, 2, drawn(5, 3, "aAAbB$$+++=1")).expectSeen(["1", "2", "Infinity"], 3);
  });

  test("with ledges", () => {
    agreeWithEveryEdit(70, 2, drawn(5, 3, "aAA$++(())")).expectSeen(["1", "2", "Infinity"], 3);
  });

  test("three edits in a narrow place", () => {
    const corridor = (random) =>
      drawn(
        ...random.pick([
          [8, 1],
          [4, 2],
        ]),
        "aAbBC$+++)#",
      )(random);
    agreeWithEveryEdit(150, 3, corridor).expectSeen(["2", "3"], 1);
  });

  test("every rule", () => {
    const mixed = (random) => soundLevel(random, { rules: random.some(RULES.list, 0.25), size: 4, tiles: 6 }).document;
    // Only the engine knows which edits contradict a rule.
    const judge = (document) => refusal(() => createLevel(document)) === "accepted" && naivePasses(document);
    agreeWithEveryEdit(70, 2, mixed, judge).expectSeen(["1", "Infinity"]);
    agreeWithEveryEdit(300, 1, mixed, judge).expectSeen(["1", "Infinity"]);
  });

  test("slides that may kill, and gear that only a later form of a tile names", () => {
    const legend = {
      ...ARROWS,
      i: { slide: true },
      v: { becomes: { slide: true } },
      "~": { deadly: true },
      z: { cycle: [{ deadly: true, unless: "boots" }] },
      y: { becomes: { deadly: true, unless: "boots" } },
    };
    const slippery = (random) => {
      const width = random.int(4, 6);
      const tiles = random.pick(["iiiiii.v", "iiiiii.v", "...izy"]);
      const lane = `@${random.times(width - 2, width - 2, () => random.pick(tiles)).join("")}${random.pick("..~")}`;
      const bank = random.times(width, width, () => random.pick("====.#z")).with(random.int(1, width - 1), ">");
      const patrols = random.chance(0.7) ? [[{ x: random.int(width - 2, width - 1), y: 0 }]] : [];
      return { map: [lane, bank.join("")], legend, patrols };
    };
    agreeWithEveryEdit(250, 1, slippery).expectSeen(["1", "Infinity"]);
  });

  test("no edit erases meta", () => {
    const tally = new Tally();
    forSeeds(80, (random, note) => {
      const bare = drawn(5, 2, "aAA$++()#")(random);
      if (!new NaiveGame(bare).hasGoal) return;
      const marks = tilesOf(bare).map((tile, index) => ({ ...tile, meta: index }));
      const document = { ...bare, cells: random.some(marks, 0.8) };
      const kinds = [random.pick(EDIT_KINDS)];
      note(document, kinds);
      const metaOf = (level) => tilesOf(level).flatMap(({ meta }) => meta ?? []);
      const result = repair(document, { kinds, most: 1 });
      for (const offer of result.edits ? [result, ...result.alternatives] : [])
        expect(metaOf(offer.document).sort()).toEqual(metaOf(document).sort());
      tally.count(result.status);
    });
    tally.expectSeen(["repaired"], 5);
  });

  test("a range of costs", () => {
    const timed = (random) => {
      const min = random.int(2, 8);
      return { ...drawn(4, 3, "aA$+")(random), diagonal: 2, expect: { cost: { min, max: min + 2 } } };
    };
    agreeWithEveryEdit(60, 2, timed).expectSeen(["1", "2"], 2);
  });

  test("required items and waivers", () => {
    const demanding = (random) => {
      const waive = [{ code: "softlock", at: { x: random.int(0, 3), y: random.int(0, 2) } }];
      return { ...drawn(4, 3, "aaAA$+)")(random), expect: random.pick([{ required: ["a"] }, { waive }]) };
    };
    agreeWithEveryEdit(40, 2, demanding, passes).expectSeen(["1"], 3);
  });
});

describe("results", () => {
  test("a level that passes needs nothing", () => {
    expect(repair({ map: ["@aA>"] })).toEqual({ status: "ok" });
  });

  test("it prefers to keep the locks needed, and offers other kinds too", () => {
    const result = repair({ map: ["@.A.a>", "######"], origin: { x: 10, y: 1 } });
    expect(result.edits).toEqual([
      {
        kind: "move-pickup",
        description: "move the key a at (14,1) to (11,1)",
        cells: [
          { x: 14, y: 1 },
          { x: 11, y: 1, gives: "a" },
        ],
      },
    ]);
    expect(result.document.map).toEqual(["@aA..>", "######"]);
    expect(result.alternatives.map(said)).toEqual([["add one key a at (11,1)"], ["remove the door at (12,1)"]]);
  });

  test("a pickup may go where another edit has made room", () => {
    const result = repair({ map: ["@+Aa>"] }, { kinds: ["remove-lock", "move-pickup"], most: 2 });
    expect([result, ...result.alternatives].map(said)).toContainEqual([
      "remove the lock at (1,0)",
      "move the key a at (3,0) to (1,0)",
    ]);
  });

  test("a level that was edited is repaired as it is now, and left so", () => {
    const level = createLevel({ map: ["@.....>"], name: "hall", inventory: "b" });
    level.setTile({ x: 3, y: 0 }, { needs: ["b", "gem"] });
    const { document } = repair(level, { kinds: ["add-pickup"] });
    expect([check(level).status, check(document).status, document.name]).toEqual(["unsolvable", "ok", "hall"]);
  });

  test("in a world an edit names its map, and a teleporter keeps its landing", () => {
    const legend = { v: { teleport: "u" }, u: {} };
    const world = { legend, maps: { hall: { map: "@vX" }, cellar: { map: "uA>" } } };
    const result = repair(world, { kinds: ["add-pickup"] });
    expect(said(result)).toEqual(["add one key a at cellar:0,0"]);
    expect(check(result.document).passed).toBe(true);
  });

  test.skipIf(IS_QUICK)("at a limit it gives the best that works, and does not call it least", () => {
    const level = { map: [".....A.....B...)..C.>", "@....#.....#...#..#.."], legend: ARROWS };
    const outcomes = Array.from({ length: 14 }, (_, power) => repair(level, { limits: { states: 2 ** power } }));
    const cutShort = outcomes.filter(({ best }) => best !== undefined);
    expect(outcomes[0]).toMatchObject({ status: "limit", limit: "states" });
    expect(cutShort.length).toBeGreaterThan(0);
    for (const { status, best, lowerBound } of cutShort)
      expect([status, check(best.document).passed, lowerBound < best.edits.length]).toEqual(["limit", true, true]);
  });

  test("an exit deep in rock is impossible without a search", () => {
    const map = Array.from({ length: 60 }, (_, y) => `${y ? "." : "@"}${".".repeat(59)}####${y ? "#" : ">"}`);
    expect(repair({ map }, { limits: { states: 1000 } })).toEqual({ status: "impossible" });
  });

  test.skipIf(IS_QUICK).each(
    answers("locks")
      .filter(([, status]) => status !== "ok")
      .slice(0, 1),
  )("%s", (file) => {
    const { status, document } = repair({ map: fixture(`locks/${file}`) });
    expect([status, check(document, { verdictOnly: true }).status]).toEqual(["repaired", "ok"]);
  });

  test.each([
    [{ kinds: ["move-key"] }, /options.kinds\[0\] must be one of move-pickup/],
    [{ most: -1 }, /options.most must be a whole number/],
    [{ limit: {} }, /Did you mean "limits"/],
  ])("%j is refused", (options, message) => {
    expect(refusal(() => repair({ map: ["@>"] }, options))).toMatch(message);
  });
});

describe("what it stands on", () => {
  const anyLevel = (random) => soundLevel(random, { rules: random.some(RULES.list, 0.3) });

  test("reachableCells names the cells that the naive solver enters", () => {
    forSeeds(300, (random, note) => {
      const { document, level } = anyLevel(random);
      const game = new NaiveGame(document);
      note(document);
      const entered = [game.start];
      for (const { moves } of game.explore(3000, true)) entered.push(...moves.flatMap(({ path }) => path));
      const reached = reachableCells(level);
      for (const [cell, { at, wall }] of [...game.tiles.values()].entries())
        if (!wall)
          expect(reached[cell], JSON.stringify(at)).toBe(+entered.some(({ x, y }) => x === at.x && y === at.y));
    });
  });

  test("toDocument gives the same level again", () => {
    forSeeds(200, (random, note) => {
      const { document, level } = anyLevel(random);
      note(document);
      expect(spell(level.toDocument())).toBe(spell(document));
    });
    const world = {
      maps: {
        a: { map: "@1", position: { x: 0, y: 0 } },
        b: { map: [[0, 12]], legend: { 12: { exit: true } }, position: { x: 2, y: 0 } },
      },
    };
    expect(solve(JSON.parse(JSON.stringify(createLevel(world).toDocument()))).path).toEqual(solve(world).path);
  });
});
