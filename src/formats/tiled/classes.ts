/** Custom properties, in all the forms that Tiled has written them, over the defaults of the project's classes. */

import { textOf } from "../../level/phrases.js";
import { isRecord } from "../field-text.js";
import { Fields } from "../fields.js";
import { isAddress, type LinkedFiles } from "../linked.js";
import { Reference } from "../scene/scene.js";
import { findProject, openProject } from "./project.js";
import { readTiledFile } from "./tilesets.js";

export type Properties = [name: string, value: unknown][];

/** What a class of the project may be used for. */
type Use = "map" | "layer" | "object" | "tile" | "tileset" | "wangset" | "wangcolor";

interface Class {
  readonly members: readonly Fields[];
  /** Undefined before Tiled 1.9, when a class served everything. */
  readonly uses?: readonly unknown[];
  /** The file that declares it. */
  readonly link: string;
}

/** Tiled 1.9 alone calls it `class`. */
export function classOf(owner: Fields): string | undefined {
  return owner.text("type", "") || owner.text("class", "") || undefined;
}

/** Of what has its class in the field "class": the defaults of that class, and then what is written. */
export function classedProperties(owner: Fields, use: Use, classes: Classes, link = ""): Properties {
  return [...classes.defaultsOf(owner.text("class", ""), use), ...classes.propertiesOf(owner, link)];
}

/** An enum may be saved as the place of its value, or with a bit for each. As text, several have commas between them. */
function enumText(type: Fields, value: number): string | number {
  const names = type.array("values").map(textOf);
  if (type.get("valuesAsFlags") !== true) return names[value] ?? value;
  return value < 0 || value >= 2 ** names.length
    ? value
    : names.filter((_, bit) => Math.floor(value / 2 ** bit) % 2 === 1).join();
}

export class Classes {
  readonly notes: string[] = [];
  /** The project's file, if one was found. */
  readonly path: string | undefined;
  /** The file of object types that the project names, if it is not there. */
  readonly missingTypesFile: string | undefined;
  /** The properties of the project itself. */
  readonly own: Properties = [];
  /** The types that properties had and that no project declares. */
  readonly undeclared = new Set<string>();
  private readonly classes = new Map<string, Class>();
  private readonly enums = new Map<string, Fields>();
  private readonly defaults = new Map<string, Properties>();

  constructor(private readonly files: LinkedFiles) {
    const path = findProject(files);
    this.path = path;
    if (path === undefined) return;
    const project = openProject(files, path);
    // Before Tiled 1.9 the classes of objects had a file of their own.
    const written = project.text("objectTypesFile", "");
    const link = files.pathOf(written, path);
    const older = written === "" ? undefined : files.textOf(link);
    const types =
      older && readTiledFile(/^\s*\[/.test(older) ? `{"objecttypes":${older}}` : older, `the file ${written}`);
    for (const type of types ? types.list("objecttypes", "class") : [])
      this.classes.set(type.text("name"), { members: type.list("properties", "property"), link });
    for (const type of project.list("propertyTypes", "class")) {
      const uses = type.has("useAs") ? type.array("useAs") : undefined;
      if (type.get("type") !== "class") this.enums.set(type.text("name"), type);
      else this.classes.set(type.text("name"), { members: type.list("members", "member"), uses, link: path });
    }
    // Tiled 1.9 moves those classes into the project, and leaves the link behind.
    if (written !== "" && older === undefined && this.classes.size === 0) this.missingTypesFile = link;
    this.own = this.propertiesOf(project, path);
    if (this.classes.size + this.enums.size > 0) this.notes.push(`Using the classes of the project ${path}.`);
  }

  /** A class lends its defaults only to what it is for. */
  defaultsOf(name: string | undefined, ...uses: Use[]): Properties {
    const type = name === undefined ? undefined : this.classes.get(name);
    if (name === undefined || type === undefined) return [];
    if (type.uses !== undefined && uses.length > 0 && !uses.some((use) => type.uses?.includes(use))) return [];
    if (!this.defaults.has(name)) {
      // A class that holds itself ends here.
      this.defaults.set(name, []);
      this.defaults.set(name, this.read(type.members, type.link));
    }
    return this.defaults.get(name) as Properties;
  }

  /** Those that are written, in the file at `link` from the map. Before Tiled 1.2 they were one object. */
  propertiesOf(owner: Fields, link = ""): Properties {
    if (!Array.isArray(owner.get("properties"))) return owner.child("properties").entries();
    return this.read(owner.list("properties", "property"), link);
  }

  private read(properties: readonly Fields[], link: string): Properties {
    return properties.map((property) => [property.text("name"), this.valueOf(property, link)]);
  }

  /** JSON leaves out the types of a class's members, without which a reference would pass for a number. */
  private typed(members: Fields, className: string, link: string): Properties {
    return members.entries().map(([name, value]) => {
      const declared = this.classes.get(className)?.members.find((member) => member.get("name") === name);
      return [name, declared ? this.valueOf(new Fields({ value }, members.place).over(declared), link) : value];
    });
  }

  private valueOf(property: Fields, link: string): unknown {
    const type = property.get("type");
    const value = property.get("value");
    const name = property.text("propertytype", "") || property.text("propertyType", "");
    const choices = this.enums.get(name);
    if (name !== "" && choices === undefined && !this.classes.has(name)) this.undeclared.add(name);
    if (choices !== undefined && typeof value === "number") return enumText(choices, value);
    if (type === "object") {
      const id = Number(textOf(value));
      return id > 0 ? new Reference(String(id)) : undefined;
    }
    // A path is written from the file that holds it.
    if (type === "file" && typeof value === "string" && value !== "" && link !== "" && !isAddress(value))
      return this.files.pathOf(value, link);
    if (type === "list") return property.list("value", "item").map((item) => this.valueOf(item, link));
    if (type !== "members" && !(type === "class" && isRecord(value))) return value;
    const members =
      type === "members"
        ? this.read(property.list("value", "member"), link)
        : this.typed(property.child("value"), name, link);
    return Object.fromEntries([...this.defaultsOf(name), ...members]);
  }
}
