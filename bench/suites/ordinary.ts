/** The levels that designers make: coins, ledges, levers and many locks, generated and real. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { type CheckResult, check, type LevelDocument, replay, solve } from "latchpath";
import { Random } from "../../src/sample/random.js";
import { type Dungeon, HARMLESS, lockedRooms, meadow, withHarmless } from "../dungeons.js";
import { agree, figure, median, once, printTable, ratio, type Timed, time } from "../measure.js";
import { winnable } from "../ours.js";

export const CASES = "../shared/cases";

export function casesIn(folder: string): { name: string; level: LevelDocument }[] {
  const files = existsSync(`${CASES}/${folder}`) ? readdirSync(`${CASES}/${folder}`) : [];
  if (files.length === 0) console.log(`\n${CASES}/${folder} is missing, so its rows are left out.`);
  return files
    .filter((file) => file.endsWith(".json"))
    .map((file) => ({
      name: file.slice(0, -5),
      level: JSON.parse(readFileSync(`${CASES}/${folder}/${file}`, "utf8")),
    }));
}

export function decide(level: LevelDocument, ms: number): Timed<CheckResult> {
  return once(() => check(level, { verdictOnly: true, limits: { ms } }));
}

const isDecided = ({ answer }: Timed<CheckResult>): boolean => answer.status !== "limit";

/** A table with a row for each family of levels. */
export function verdictTable(title: string): (name: string, runs: Timed<CheckResult>[]) => void {
  const row = printTable(title, ["levels", "decided", "ok", "median ms", "ninth tenth ms", "slowest ms"]);
  return (name, runs) => {
    if (runs.length === 0) return;
    const times = runs.map(({ ms }) => ms).sort((a, b) => a - b);
    const oks = runs.filter(({ answer }) => answer.status === "ok").length;
    const spread = [median(times), times[Math.ceil(times.length * 0.9) - 1], times[times.length - 1]];
    row(name, `${runs.filter(isDecided).length} of ${runs.length}`, oks, ...spread.map(figure));
  };
}

export function ordinary(seed: number): void {
  const random = new Random(seed);
  const cases = casesIn("ordinary");
  const lines = cases.length > 0 ? readFileSync(`${CASES}/ordinary/answers.tsv`, "utf8").split("\n") : [];
  const answers = new Map(
    lines.map((line) => line.split("\t")).map(([name, status, cost]) => [name, { status, cost }]),
  );
  const add = verdictTable("Verdicts, with a limit of 2 s, or 5 s with breaks");
  const runs = cases.map(({ level }) => decide(level, 2000));
  for (const [index, { name }] of cases.entries()) agree(name, runs[index].answer.status, answers.get(name)?.status);
  add("the ordinary cases", runs);
  const families: Record<string, Dungeon[]> = {
    "24 locks in 64 rooms": random.times(50, 50, () => lockedRooms(random, 8, 24)),
    "100 locks in 256 rooms": random.times(50, 50, () => lockedRooms(random, 16, 100)),
    "200 coins to collect, 61×61": random.times(10, 10, () => ({
      map: meadow(random, 61, `@>${"c".repeat(200)}`),
      collect: "all",
    })),
  };
  const plain = new Map(
    Object.values(families).flatMap((levels) => levels.map((level) => [level, decide(level, 2000)] as const)),
  );
  for (const [name, levels] of Object.entries(families))
    add(
      name,
      levels.map((level) => plain.get(level) as Timed<CheckResult>),
    );
  const legend = { "/": { enter: "right" as const } };
  add(
    "a key, a ledge and 3 breaks, 25×25",
    random.times(20, 20, () => decide({ map: meadow(random, 25, "@>aA/"), legend, breaks: 3 }, 5000)),
  );

  const row = printTable("One harmless thing more, on those levels", ["thing", "median slowdown", "over 3× and 50 ms"]);
  for (const kind of Object.keys(HARMLESS)) {
    const pairs = [...plain]
      .filter(([, run]) => isDecided(run))
      .map(([level, before]) => {
        const after = decide(withHarmless(random, level, kind), 2000);
        if (isDecided(after)) agree(`a level with a ${kind}`, after.answer.status, before.answer.status);
        return { before: before.ms, after: after.ms };
      });
    const slow = pairs.filter(({ before, after }) => after > before * 3 && after > before + 50);
    row(kind, ratio(median(pairs.map(({ before, after }) => after / before))), `${slow.length} of ${pairs.length}`);
  }

  const costs = printTable("Least costs", ["level", "cost", "ms"]);
  for (const { name, level } of cases.filter((other) => answers.get(other.name)?.cost)) {
    const { ms, answer } = once(() => solve(level, { limits: { ms: 5000 } }));
    agree(name, answer.status === "solved" && answer.cost, Number(answers.get(name)?.cost));
    costs(name, Number(answers.get(name)?.cost), figure(ms));
  }
  const doors = printTable("A door that wants all the coins, on 31×31", [
    "coins",
    "with `collect` ms",
    "with the door ms",
  ]);
  for (const coins of [17, 30]) {
    const closet = (door: string): string[] => map.map((line, y) => line + (y === 30 ? `${door}>` : "##"));
    const map = winnable(1, () => ({ map: meadow(random, 31, `@${"c".repeat(coins)}`) }))[0].map;
    const collecting = time(() => solve({ map: closet("."), collect: "all" }));
    const opening = time(() => solve({ map: closet("D"), legend: { D: { needs: { c: coins } } } }));
    agree("the door", opening.answer.status, collecting.answer.status);
    doors(coins, figure(collecting.ms), figure(opening.ms));
  }
}

export function realKeys(): void {
  const cases = casesIn("real/keys");
  const runs = cases.map(({ level }) => decide(level, 5000));
  verdictTable("Real levels of keys and pickups, 5 s each: verdicts")("`real/keys`", runs);
  const results = cases.map(({ name, level }) => {
    const result = solve(level, { limits: { ms: 5000 } });
    const route = result.status === "solved" ? result : result.status === "limit" ? result.best : undefined;
    const replayed = route && replay(level, route.path);
    if (replayed) agree(name, replayed.legal && replayed.won && replayed.cost, route.cost);
    if (result.status !== "limit") return result.status;
    return route === undefined ? "no route" : route.cost <= result.lowerBound * 1.1 ? "near" : "far";
  });
  const header = ["proved least", "within a tenth", "further off", "proved unsolvable", "neither a route nor a proof"];
  const row = printTable("The same levels: routes", header);
  row(
    ...["solved", "near", "far", "unsolvable", "no route"].map(
      (kind) => results.filter((other) => other === kind).length,
    ),
  );
}
