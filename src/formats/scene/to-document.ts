/** The maps of an editor's file, and a mapping → level document, with notes on what matched and on everything doubtful. */
import { LevelError, within } from "../../level/errors.js";
import { listSome, show } from "../../level/phrases.js";
import type { Doubt, LevelDocument, MapDocument, Point } from "../../level/types.js";
import { sideViewDoubt, signsOfSideView } from "../side-view.js";
import { eachOnce, orWaive } from "./doubts.js";
import { levelFieldsOf } from "./level-fields.js";
import { levelRulesOf } from "./mapping.js";
import { nearMissesOfConventions, nearMissOf } from "./near-miss.js";
import { Painter } from "./painter.js";
import type { Reading } from "./reading.js";
import { describeThing } from "./scene.js";

const MOST_LISTED = 12;
const MOST_PATROLLED = 2_000_000;

/** Paints every map of the level. A warp adds its map to those that are still to come. */
export function paintAll(reading: Reading): Painter[] {
  const painters: Painter[] = [];
  for (const scene of reading.scenes) {
    const painter = new Painter(scene, reading);
    painters.push(painter);
    if (reading.isWorld) within(`the map ${show(scene.key)}`, () => painter.paintAll());
    else painter.paintAll();
  }
  return painters;
}

/** The shape of the cells, if the file states it. */
function gridFor({ scenes }: Reading, stated: LevelDocument["grid"]): Pick<LevelDocument, "grid"> {
  const [first, ...others] = scenes;
  const other = others.find(({ hexagons }) => hexagons !== first.hexagons);
  if (other !== undefined) {
    const [one, two] = [first, other].map(({ key, hexagons = "square" }) => `${show(key)} is ${hexagons}`);
    throw new LevelError(
      "unsupported",
      `The maps of a world share one grid, but ${one} and ${two}. Pick one with --level.`,
    );
  }
  if (first.hexagons === undefined) return {};
  if (stated === undefined || stated === first.hexagons) return { grid: first.hexagons };
  throw new LevelError(
    "bad-value",
    `The grid is given as ${stated}, but the map is drawn as ${first.hexagons}. Leave grid out.`,
  );
}

function levelRulesFor(reading: Reading, painters: readonly Painter[]): Partial<LevelDocument> {
  const stated = { ...levelRulesOf(reading.mapping), ...levelFieldsOf(reading) };
  const rules = { ...stated, ...gridFor(reading, stated.grid) };
  const inMap = (map: string, point: Point): Point => (reading.isWorld ? { map, ...point } : point);
  const home = painters[0].scene.key;
  const patrols = (rules.patrols ?? []).map((round) => round.map((point) => inMap(home, point)));
  let cells = 0;
  for (const painter of painters) {
    for (const round of painter.rounds(rules.moves === 8)) {
      cells += round.length;
      if (cells > MOST_PATROLLED)
        throw new LevelError("too-large", "The guards' rounds have more than 2,000,000 points in all. Shorten them.");
      patrols.push(round.map((point) => inMap(painter.scene.key, point)));
    }
  }
  const waive = rules.expect?.waive?.map((waiver) => (waiver.at ? { ...waiver, at: inMap(home, waiver.at) } : waiver));
  return { ...rules, ...(patrols.length > 0 && { patrols }), ...(waive && { expect: { ...rules.expect, waive } }) };
}

function mapOf({ canvas, scene: { position, bounds } }: Painter): MapDocument {
  const corner = position && { x: position.x + bounds.left, y: position.y + bounds.top };
  return { ...(corner && { position: corner }), ...canvas.toDocument() };
}

export function unreadLevels(names: readonly string[], cause: string): Doubt[] {
  const message = `${cause}: ${listSome(names, MOST_LISTED)}. Pick one as in --level ${names[0]}.`;
  return names.length === 0 ? [] : [{ code: "unread-level", message }];
}

/** Without an exit the goal is to take every pickup. Checkpoints and targets are a goal, unless an exit seems meant. */
function missingExit({ fields, likelyExit }: Reading, { collect }: Partial<LevelDocument>): Doubt[] {
  const hasOtherGoal = fields.has("checkpoint") || fields.has("target");
  const isDoubtful = hasOtherGoal ? likelyExit !== undefined : fields.has("gives");
  if (fields.has("exit") || collect !== undefined || !isDoubtful) return [];
  const hint = likelyExit === undefined ? "" : `, though ${describeThing(likelyExit)} sounds like one`;
  const cure = orWaive('Give it the class "exit", name it with --goal, state "collect"', "no-exit");
  return [{ code: "no-exit", message: `Nothing was recognised as an exit${hint}. ${cure}` }];
}

function doubtsAboutRules({ mapping, usedRules, unmatched }: Reading): Doubt[] {
  const doubts: Doubt[] = [];
  const idle: number[] = [];
  for (const [index, rule] of (mapping.rules ?? []).entries()) {
    if (rule.optional) continue;
    const nearMiss = nearMissOf(rule, index + 1, unmatched);
    if (nearMiss !== undefined) doubts.push(nearMiss);
    else if (!usedRules.has(rule)) idle.push(index + 1);
  }
  const message = `Nothing here matches rule ${idle.join(", ")} of the mapping.`;
  return idle.length === 0 ? doubts : [...doubts, { code: "unused-rule", message }];
}

function unstatedGravity(painters: readonly Painter[], { gravity, grid = "square" }: Partial<LevelDocument>): Doubt[] {
  if (gravity !== undefined || grid !== "square") return [];
  const maps = painters.map(({ scene, meanings, canvas, hasWalls }) => ({
    scene,
    things: meanings.things,
    canvas: hasWalls ? canvas : undefined,
  }));
  const signs = signsOfSideView(maps);
  return signs === undefined ? [] : [sideViewDoubt(signs)];
}

function doubtsOf(reading: Reading, levelRules: Partial<LevelDocument>): Doubt[] {
  const { site, scenes } = reading;
  const others = site.isPicked ? [] : [...(site.all?.() ?? [])].filter(([scene]) => !scenes.has(scene));
  return [
    ...site.doubts,
    ...unreadLevels(
      others.map(([, name]) => name),
      site.whyApart === undefined
        ? "Nothing joins these levels to the first, so they were not read"
        : `${site.whyApart} These were not read`,
    ),
    ...doubtsAboutRules(reading),
    ...eachOnce([...nearMissesOfConventions(reading.unmatched)]),
    // The maps of a world share their tilesets and their project.
    ...eachOnce([...scenes].flatMap((scene) => scene.doubts?.() ?? [])),
    ...missingExit(reading, levelRules),
    ...reading.doubts,
  ];
}

function notesOf({ scenes, matched, isWorld, startScene, site }: Reading): string[] {
  const kinds = [...matched].map(([key, times]) => `${times}× ${key}`);
  const more = kinds.length > MOST_LISTED ? `; and ${kinds.length - MOST_LISTED} more kinds` : "";
  const start = startScene === undefined ? "" : ` The start is that of ${startScene.key}.`;
  const names = [...scenes].map(({ key }) => key);
  return [
    ...new Set([...scenes].flatMap(({ notes }) => notes)),
    ...(site.isPicked && site.whyApart ? [site.whyApart] : []),
    ...(isWorld ? [`${scenes.size} maps were read as one world: ${listSome(names, 6)}.${start}`] : []),
    ...(kinds.length > 0 ? [`Matched ${kinds.slice(0, MOST_LISTED).join("; ")}${more}.`] : []),
  ];
}

export function toDocument(reading: Reading): { document: LevelDocument; notes: string[] } {
  const painters = paintAll(reading);
  const levelRules = levelRulesFor(reading, painters);
  const goal = reading.goalName ?? reading.mapping.goal;
  if (goal !== undefined && !reading.hasMetGoal) {
    throw new LevelError(
      "no-goal",
      `Nothing in the level matches the goal ${JSON.stringify(goal)}. "latchpath init" lists what it holds.`,
    );
  }
  const doubts = [...unstatedGravity(painters, levelRules), ...doubtsOf(reading, levelRules)];
  const notes = [...notesOf(reading), ...doubts.map(({ message }) => message)];
  const [{ scene, canvas }] = painters;
  const maps = reading.isWorld && Object.fromEntries(painters.map((painter) => [painter.scene.key, mapOf(painter)]));
  const document = {
    ...(scene.name && { name: scene.name }),
    ...levelRules,
    ...(maps ? { maps } : canvas.toDocument()),
    ...(doubts.length > 0 && { doubts }),
    meta: { notes },
  };
  return { document, notes };
}
