/** Finds the Tiled project to which a map belongs. A map does not name it. */

import { Fields } from "../fields.js";
import { readJson } from "../json.js";
import type { LinkedFiles } from "../linked.js";

const MOST_FOLDERS_UP = 8;
/** A project that lies aside is looked for so far up, so far down from there, and in so many folders. */
const ASIDE = { up: 2, down: 2, folders: 200 };

const up = (steps: number): string => Array.from({ length: steps }, () => "..").join("/");
const inside = (folder: string, name: string): string => (folder === "" ? name : `${folder}/${name}`);

export function openProject(files: LinkedFiles, path: string): Fields {
  return files.open(path, "project", (text) => new Fields(readJson(text), `the project ${path}`));
}

/** The search meets other people's files, and names that are no folders. Neither is a fault of the level. */
function probe<Found>(look: () => Found[]): Found[] {
  try {
    return look();
  } catch {
    return [];
  }
}

function projectsIn(folder: string, names: readonly string[]): string[] {
  const projects = names.filter((name) => name.endsWith(".tiled-project"));
  return projects.sort().map((name) => inside(folder, name));
}

/** The names of the folders above the map are unknown, so they are recognised by what they hold. */
function holdsMap(files: LinkedFiles, folder: string): boolean {
  const parts = folder.split("/").filter((part) => part !== "");
  const down = parts.filter((part) => part !== "..").length;
  const steps = parts.length - 2 * down;
  const contentsOf = (path: string): string => files.list(path).sort().join("/");
  return down === 0 || (steps >= 0 && contentsOf(parts.join("/")) === contentsOf(up(steps)));
}

function listsMap(files: LinkedFiles, path: string): boolean {
  const holds = (folder: unknown): boolean => typeof folder === "string" && holdsMap(files, files.pathOf(folder, path));
  return probe(() => openProject(files, path).array("folders").filter(holds)).length > 0;
}

function* projectsBelow(files: LinkedFiles, top: string, names: readonly string[]): Generator<string> {
  const foldersIn = (folder: string, entries: readonly string[], depth: number): [string, number][] =>
    entries
      .filter((name) => !name.includes(".") && name !== "node_modules")
      .sort()
      .map((name) => [inside(folder, name), depth]);
  const waiting = foldersIn(top, names, 1);
  for (let index = 0; index < Math.min(waiting.length, ASIDE.folders); index++) {
    const [folder, depth] = waiting[index];
    const entries = probe(() => files.list(folder));
    yield* projectsIn(folder, entries);
    if (depth < ASIDE.down) waiting.push(...foldersIn(folder, entries, depth + 1).slice(0, ASIDE.folders));
  }
}

/** The nearest whose folders hold the map, or else the nearest above it, short of leaving the repository. */
export function findProject(files: LinkedFiles): string | undefined {
  for (let steps = 0; steps <= MOST_FOLDERS_UP; steps++) {
    const names = files.list(up(steps));
    const above = projectsIn(up(steps), names);
    const isOwner = (path: string): boolean => listsMap(files, path);
    const aside = (): string[] => (steps > ASIDE.up ? [] : [...projectsBelow(files, up(steps), names)]);
    const project = above.find(isOwner) ?? aside().find(isOwner) ?? above[0];
    if (project !== undefined || names.includes(".git")) return project;
  }
  return undefined;
}
