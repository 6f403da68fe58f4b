/** The tilesets of a map or a template. */

import { LevelError } from "../../level/errors.js";
import { Fields } from "../fields.js";
import { readJson } from "../json.js";
import type { LinkedFiles } from "../linked.js";
import { TILE_BITS } from "../scene/scene.js";
import { readTiledXml } from "./xml.js";

export function readTiledFile(text: string, place: string): Fields {
  return new Fields(/^\s*</.test(text) ? readTiledXml(text) : readJson(text), place);
}

interface Tileset {
  readonly fields: Fields;
  readonly tiles: ReadonlyMap<number, Fields>;
}

/** A tile as a layer or an object uses it. */
export interface UsedTile {
  /** With its flips. */
  readonly gid: number;
  readonly number: number;
  readonly tileset: Fields;
  /** The file that holds the tileset, from the map's folder. It is "" for the map itself. */
  readonly link: string;
  readonly fields: Fields;
}

const NO_FIELDS = new Fields({}, "a tile");

export class Tilesets {
  private readonly sets: (Tileset & { firstGid: number; link: string })[];

  /** `holder` is the path of the file in which the entries stand, and `link` its path from the map. */
  constructor(entries: readonly Fields[], holder: string, files: LinkedFiles, link = "") {
    this.sets = entries.map((entry) => {
      const source = entry.has("source") ? files.pathOf(entry.text("source"), holder) : undefined;
      const tileset =
        source === undefined
          ? tilesetOf(entry)
          : files.open(source, "tileset", (text) => tilesetOf(readTiledFile(text, `the tileset ${source}`)));
      const own = source === undefined ? link : files.pathOf(entry.text("source"), link);
      return { firstGid: entry.whole("firstgid", 1), link: own, ...tileset };
    });
    this.sets.sort((a, b) => b.firstGid - a.firstGid);
  }

  get all(): Fields[] {
    return this.sets.map(({ fields }) => fields);
  }

  tileOf(gid: number): UsedTile {
    const owner = this.sets.find(({ firstGid }) => firstGid <= (gid & TILE_BITS));
    if (owner === undefined) {
      throw new LevelError(
        "bad-value",
        `The map uses tile ${gid & TILE_BITS}, which belongs to no tileset. Add the tileset in Tiled.`,
      );
    }
    const number = (gid & TILE_BITS) - owner.firstGid;
    return { gid, number, tileset: owner.fields, link: owner.link, fields: owner.tiles.get(number) ?? NO_FIELDS };
  }
}

function tilesetOf(fields: Fields): Tileset {
  if (Array.isArray(fields.get("tiles")))
    return { fields, tiles: new Map(fields.list("tiles", "tile").map((tile) => [tile.whole("id", 0), tile])) };
  const older = fields.child("tiles");
  const properties = fields.child("tileproperties");
  const ids = [...older.entries(), ...properties.entries()].map(([id]) => id);
  const tileOf = (id: string): Fields =>
    new Fields({ properties: properties.get(id) }, `tile ${id}`).over(older.child(id));
  return { fields, tiles: new Map(ids.map((id) => [Number(id), tileOf(id)])) };
}
