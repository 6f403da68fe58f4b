/** An LDtk project as maps. A reference may lead from any of them to any other. */
import { LevelError, orNothing } from "../../level/errors.js";
import { listSome } from "../../level/phrases.js";
import type { Fields } from "../fields.js";
import type { LinkedFiles } from "../linked.js";
import type { Mapping } from "../scene/mapping.js";
import { isSameName } from "../scene/match.js";
import type { Scene, Site } from "../scene/scene.js";
import { type Part, Parts } from "./parts.js";
import { Definitions, hasStart, readPart } from "./read.js";

export function readLdtk(project: Fields, wanted: string | undefined, files: LinkedFiles, mapping: Mapping): Site {
  if (!project.has("defs")) {
    throw new LevelError(
      "unsupported",
      "The file is one level of an LDtk project, and lacks the project's names. Name the .ldtk file, and pick the level with --level.",
    );
  }
  const definitions = new Definitions(project.child("defs"));
  const { chosen, parts } = new Parts(project, files, (level) => hasStart(level, mapping)).choose(wanted);
  const first = readPart(chosen, project, definitions, mapping);
  // A level that cannot be read spoils no other. It holds nothing, and tells its fault when it is painted.
  const read = (part: Part): Scene => {
    const scene = (): Scene => readPart(part, project, definitions, mapping);
    const bounds = { left: 0, top: 0, width: 1, height: 1 };
    const unreadable = {
      key: part.key,
      bounds,
      objects: [],
      notes: [],
      get grids(): Scene["grids"] {
        return scene().grids;
      },
    };
    return part === chosen ? first : (orNothing(scene) ?? unreadable);
  };
  let scenes: Map<Scene, string> | undefined;
  const all = (): Map<Scene, string> => {
    scenes ??= new Map(parts.map((part) => [read(part), part.selector]));
    return scenes;
  };
  const find = (name: string): Scene | undefined =>
    [...all().keys()].find((scene) => isSameName(name, scene.key) || isSameName(name, scene.name));
  return { scenes: [first], doubts: [], all, find, isPicked: wanted !== undefined, whyApart: whyApart(chosen) };
}

/** A level that was duplicated brings its start along. */
function whyApart({ starters }: Part): string | undefined {
  if (starters === undefined) return undefined;
  const [first, ...others] = starters;
  return `${first} has a start, and there is a second start in ${listSome(others, 6)}, so each level is a game of its own. To join them, keep one start.`;
}
