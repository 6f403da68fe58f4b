/** Ice, turns and guards beside searches written for each alone; real levels of slides and blocks; and Sokoban. */
import { existsSync, readFileSync } from "node:fs";
import { type LevelDocument, type Point, replay, solve } from "latchpath";
import { parseLevel } from "latchpath/formats";
import { scatter, toRows } from "../../src/sample/grids.js";
import { Random } from "../../src/sample/random.js";
import { dodgeByHand, slideByHand, turnByHand } from "../baselines/mechanics.js";
import { FAMILIES } from "../maps.js";
import { agree, Comparison, once, printTable } from "../measure.js";
import { CASES, casesIn, decide, verdictTable } from "./ordinary.js";

const MAPS = ["scatter 20%", "rooms", "maze, width 8"];
const GUARDS = 20;
/** The rounds repeat together after 120 moves. */
const BEATS = [2, 3, 4, 5, 6];

function costAcross(level: LevelDocument & { map: string[] }): number {
  const to = { x: level.map[0].length - 1, y: level.map.length - 1 };
  const result = solve(level, { from: { x: 0, y: 0 }, to });
  return result.status === "solved" ? result.cost : -1;
}

/** Each guard walks to and fro along a row, near the diagonal. */
function roundsOn(random: Random, side: number): Point[][] {
  return random.times(GUARDS, GUARDS, (guard) => {
    const y = Math.floor(((guard + 0.5) * side) / GUARDS);
    const beat = random.pick(BEATS);
    return Array.from({ length: beat * 2 }, (_, step) => ({ x: y + Math.min(step, beat * 2 - step) - 3, y }));
  });
}

export function mechanics(seed: number): void {
  const random = new Random(seed);
  const rink = (share: number): string[] => {
    for (;;) {
      const map = toRows(scatter(random, 1000, 1000, share)).map((row) => row.replaceAll(".", "_"));
      if (map[0][0] === "_" && slideByHand(map) >= 0) return map;
    }
  };
  const ice = new Comparison("Ice and rocks, 1000×1000");
  for (const share of [0.02, 0.1, 0.2]) {
    ice.add(`${share * 100}% rocks`, [rink(share)], slideByHand, (map) =>
      costAcross({ map, legend: { _: { slide: true } } }),
    );
  }
  ice.close("1×");
  const turns = new Comparison("A cost for turning, 1000×1000");
  for (const family of MAPS) {
    const map = toRows(FAMILIES[family](random, 1000));
    for (const turnCost of [2, 100]) {
      turns.add(
        `${family}, ${turnCost} a turn`,
        [map],
        (rows) => turnByHand(rows, turnCost),
        (rows) => costAcross({ map: rows, turnCost }),
      );
    }
  }
  turns.close("1×");
  const guards = new Comparison("20 guards and waiting, 300×300");
  for (const family of MAPS) {
    const patrols = roundsOn(random, 300);
    const map = toRows(FAMILIES[family](random, 300));
    guards.add(
      family,
      [map],
      (rows) => dodgeByHand(rows, patrols, 120),
      (rows) => costAcross({ map: rows, patrols, wait: true }),
    );
  }
  guards.close("1×");
}

export function realMechanics(): void {
  const add = verdictTable("Real levels with slides, 3 s each, and with blocks, 10 s each");
  for (const [folder, ms] of [
    ["real/slides", 3000],
    ["real/blocks", 10_000],
  ] as const) {
    const runs = casesIn(folder).map(({ name, level }) => {
      const run = decide(level, ms);
      const { softlock, solution } = run.answer;
      for (const route of [softlock, solution]) {
        const replayed = route?.moves ? replay(level, route.actions) : undefined;
        if (replayed !== undefined) agree(name, replayed.legal && replayed.won, route === solution);
      }
      return run;
    });
    add(`\`${folder}\``, runs);
  }
}

export function sokoban(): void {
  if (!existsSync(`${CASES}/sokoban`)) {
    console.log(`\n${CASES}/sokoban is missing, so its rows are left out.`);
    return;
  }
  const text = readFileSync(`${CASES}/sokoban/microban.xsb`, "utf8");
  const answers = readFileSync(`${CASES}/sokoban/answers.tsv`, "utf8").trimEnd().split("\n").slice(1);
  const times = answers.map((line) => {
    const [number, moves] = line.split("\t");
    const level = parseLevel(text, { format: "sokoban", level: number });
    const { ms, answer } = once(() => solve(level, { limits: { ms: 10_000 } }));
    if (answer.status === "limit") return Infinity;
    const replayed = answer.status === "solved" ? replay(level, answer.actions) : undefined;
    const played = replayed?.legal && replayed.won ? replayed.moves : -1;
    agree(`Microban ${number}`, played, moves ? Number(moves) : Math.max(0, played));
    return ms;
  });
  const row = printTable("Microban: levels with their least moves proved", ["levels", "within 0.1 s", "1 s", "10 s"]);
  row(times.length, ...[100, 1000, Infinity].map((most) => times.filter((ms) => ms < most).length));
}
