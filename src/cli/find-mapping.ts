/** Which mapping serves a map: its own, or else the nearest one in or above its folder. */

import { homedir } from "node:os";
import { basename, dirname, join, parse, resolve } from "node:path";
import { identityOf, isThere } from "./look-up.js";

const STEMS = ["latchpath", "Latchpath", "LATCHPATH"];
const EXTENSIONS = ["yaml", "yml", "json", "YAML", "YML", "JSON"];
const NAMES = STEMS.flatMap((stem) => EXTENSIONS.map((extension) => `${stem}.${extension}`));
const MAPPING_NAME = /^(?:(.*)\.)?latchpath\.(ya?ml|json)$/i;

export const isMappingName = (path: string): boolean => MAPPING_NAME.test(basename(path));

/** What lies above a repository or a home folder belongs to other projects. */
function withFoldersAbove(folder: string): string[] {
  const path = resolve(folder);
  const isTop = path === dirname(path) || path === homedir() || isThere(join(folder, ".git"));
  return isTop ? [folder] : [folder, ...withFoldersAbove(join(folder, ".."))];
}

function sharedPaths(folder: string): string[] {
  return withFoldersAbove(folder).flatMap((one) => NAMES.map((name) => join(one, name)));
}

/** Where a level's mapping is looked for, in order. */
export function mappingPaths(file: string): string[] {
  const { dir, name } = parse(file);
  return [...NAMES.map((ending) => join(dir, `${name}.${ending}`)), ...sharedPaths(dir)];
}

/** The mapping that some map would no longer find, once there is one at `path`. */
export function mappingHiddenBy(path: string): string | undefined {
  const [isMapping, map] = MAPPING_NAME.exec(basename(path)) ?? [];
  if (!isMapping) return undefined;
  const paths = map === undefined ? sharedPaths(dirname(path)) : mappingPaths(join(dirname(path), `${map}.tmx`));
  const found = paths.find(isThere);
  const isItself = found !== undefined && isThere(path) && identityOf(found) === identityOf(path);
  return isItself ? undefined : found;
}
