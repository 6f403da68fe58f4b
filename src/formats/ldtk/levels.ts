/** Chooses the levels of an LDtk project that make one map. */
import { LevelError } from "../../level/errors.js";
import { show, suggest } from "../../level/phrases.js";
import { Fields } from "../fields.js";
import { readJson } from "../json.js";
import type { LinkedFiles } from "../linked.js";

export interface Choice {
  readonly name: string | undefined;
  /** Each with its layers, and with its corner in pixels. */
  readonly levels: readonly { fields: Fields; x: number; y: number }[];
  readonly notes: string[];
}

const nameOf = (fields: Fields): string => fields.text("identifier", "");

export function chooseLevels(project: Fields, wanted: string | undefined, files: LinkedFiles): Choice {
  const worlds = [project, ...project.list("worlds", "world")].filter((world) => world.array("levels").length > 0);
  if (worlds.length === 0) throw new LevelError("empty-map", "The LDtk project has no level. Add one.");
  const load = (level: Fields): Fields => {
    if (level.has("layerInstances") || !level.has("externalRelPath")) return level;
    const path = files.pathOf(level.text("externalRelPath"), "");
    return files.open(path, "level", (text) => new Fields(readJson(text), `the level ${path}`));
  };
  const alone = (level: Fields, notes: string[]): Choice => ({
    name: nameOf(level),
    levels: [{ fields: load(level), x: 0, y: 0 }],
    notes,
  });
  const isWanted = (...names: string[]): boolean => names.some((name) => name.toLowerCase() === wanted?.toLowerCase());
  const all = worlds.flatMap((world) =>
    world.list("levels", "level").map((level) => ({ level, path: `${nameOf(world)}/${nameOf(level)}` })),
  );
  const named = all.filter(({ level, path }) => isWanted(nameOf(level), path, level.text("iid", "")));
  if (named.length > 1)
    throw new LevelError(
      "bad-value",
      `Several worlds have a level ${show(wanted)}. Use one of: ${named.map(({ path }) => path).join(", ")}.`,
    );
  if (named.length === 1) return alone(named[0].level, []);

  const [, worldName = wanted, depthName] = /^(.*)@(-?\d+)$/.exec(wanted ?? "") ?? [];
  const world = worldName ? worlds.find((one) => nameOf(one).toLowerCase() === worldName.toLowerCase()) : worlds[0];
  if (world === undefined) {
    const known = [...all.map(({ level }) => nameOf(level)), ...worlds.map(nameOf)].filter((name) => name !== "");
    throw new LevelError(
      "bad-value",
      `The project has no level or world ${show(wanted)}. ${suggest(worldName as string, known)}`,
    );
  }
  const notes =
    worlds.length > 1 && !worldName
      ? [`Of the worlds ${worlds.map(nameOf).join(", ")}, the first was read. Choose another with --level.`]
      : [];
  const levels = world.list("levels", "level");
  if (world.text("worldLayout", "Free").startsWith("Linear")) {
    if (levels.length > 1)
      notes.push(
        `The levels ${levels.map(nameOf).join(", ")} are not joined, and only the first was read. Choose another with --level.`,
      );
    return alone(levels[0], notes);
  }
  const depths = [...new Set(levels.map((level) => level.number("worldDepth", 0)))];
  const depth = depthName === undefined ? (depths.includes(0) ? 0 : depths[0]) : Number(depthName);
  const joined = levels.filter((level) => level.number("worldDepth", 0) === depth);
  if (joined.length === 0)
    throw new LevelError("bad-value", `No level lies at depth ${depth}. Use one of: ${depths.join(", ")}.`);
  if (joined.length > 1)
    notes.push(`${joined.length} levels were stitched into one map, in the cell coordinates of the world.`);
  if (depths.length > 1)
    notes.push(
      `Only depth ${depth} was read, of ${depths.join(", ")}. Choose another as in --level @${depths.find((other) => other !== depth)}.`,
    );
  const placed = joined.map((level) => ({
    fields: load(level),
    x: level.number("worldX", 0),
    y: level.number("worldY", 0),
  }));
  return { name: joined.length === 1 ? nameOf(joined[0]) : nameOf(world) || undefined, levels: placed, notes };
}
