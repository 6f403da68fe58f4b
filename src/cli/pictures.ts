/** Where `check --svg` draws each level. */

import { basename, join } from "node:path";
import { UsageError } from "./io.js";
import { isThere, tryStat } from "./look-up.js";
import { PICTURE } from "./outputs.js";
import type { Planned } from "./plan.js";
import { Output } from "./save.js";

function nameOf({ file, level }: Planned): string {
  return level === undefined
    ? basename(file)
    : `${basename(file)}-${level.replace(/[^\p{L}\p{N}]+/gu, "_").slice(0, 60)}`;
}

/** One picture for each level, under names that differ in more than case. */
export function picturesIn(folder: string, levels: readonly Planned[], force: boolean | undefined): Output[] {
  if (!tryStat(folder)?.isDirectory() && (isThere(folder) || folder === "-" || /\.svg$/i.test(folder)))
    throw new UsageError(`For several levels --svg needs a folder, and ${folder} is none. Name one, such as pictures.`);
  const taken = new Set<string>();
  return levels.map((planned, index) => {
    let name = nameOf(planned);
    while (taken.has(name.toLowerCase())) name += `-${index + 1}`;
    taken.add(name.toLowerCase());
    return new Output(join(folder, `${name}.svg`), PICTURE, force, [planned.file]);
  });
}
