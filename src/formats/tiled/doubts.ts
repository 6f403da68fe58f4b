/** What a Tiled map holds for Latchpath in places that are not read, and whether it lacks its project. */

import { listSome, show } from "../../level/phrases.js";
import type { Doubt } from "../../level/types.js";
import type { Fields } from "../fields.js";
import { orWaive } from "../scene/doubts.js";
import type { Unread } from "../scene/scene.js";
import { misnamedIn, slipsIn, strayIn } from "../scene/unread.js";
import { type Classes, classedProperties } from "./classes.js";

/** Whether it is, or holds, a layer of tiles or of objects. */
function holdsThings(layer: Fields): boolean {
  return layer.get("type") === "group"
    ? layer.list("layers", "layer").some(holdsThings)
    : layer.get("type") !== "imagelayer";
}

export function* unreadInLayers(parent: Fields, classes: Classes): Generator<Unread> {
  for (const layer of parent.list("layers", "layer")) {
    const name = layer.text("name", "");
    const properties = classedProperties(layer, "layer", classes);
    if (holdsThings(layer)) yield* [...slipsIn(properties), ...misnamedIn(properties, name)];
    else yield* strayIn(properties, `on the layer ${show(name)}, which holds no tiles and no objects`);
    yield* unreadInLayers(layer, classes);
  }
}

export function* unreadInTileset(tileset: Fields, classes: Classes): Generator<Unread> {
  const within = `of the tileset ${show(tileset.text("name", ""))}`;
  yield* slipsIn(classedProperties(tileset, "tileset", classes));
  for (const set of [...tileset.list("wangsets", "Wang set"), ...tileset.list("terrains", "terrain")]) {
    const colours = set.list("colors", "colour").flatMap((colour) => classedProperties(colour, "wangcolor", classes));
    const where = `in the terrain ${show(set.text("name", ""))} ${within}`;
    yield* strayIn([...classedProperties(set, "wangset", classes), ...colours], where);
  }
}

/** A property of a custom type proves that there is a project, whose classes may give anything its meaning. */
export function missingProject({ path, undeclared, missingTypesFile }: Classes): Doubt[] {
  const types = listSome([...undeclared].map(show), 6);
  const doubt = (cause: string, cure: string): Doubt[] => [
    { code: "missing-project", message: `${cause}. ${orWaive(cure, "missing-project")}` },
  ];
  if (missingTypesFile !== undefined)
    return doubt(
      `The project's object types are in ${JSON.stringify(missingTypesFile)}, which is missing`,
      "Put it there",
    );
  if (undeclared.size === 0) return [];
  if (path !== undefined)
    return doubt(`The map uses custom types that the project ${path} lacks: ${types}`, "Declare them there");
  const cure = "Put the .tiled-project file in the map's folder or above it";
  return doubt(`The map uses custom types, but no project was found to declare them: ${types}`, cure);
}
