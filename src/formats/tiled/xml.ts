/** Tiled's XML, rewritten in the shape of its JSON, so that one reader serves both. */

import sax from "sax";
import { LevelError } from "../../level/errors.js";
import { checkCellCount, MAX_CELLS, MAX_DEPTH, tooDeep, tooManyCells } from "../../level/size-limits.js";

type Shape = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["group", "group"],
  ["imagelayer", "imagelayer"],
]);

/** Each takes some hundred bytes. */
const MOST_ELEMENTS = 2_000_000;

interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: XmlElement[];
  /** A layer may have an element for each cell, of which only the number is kept. */
  readonly tiles: number[];
  text: string;
}

/** The library streams, so a limit stops it at the tag that passes it. */
function readTree(text: string): XmlElement {
  const parser = sax.parser(true, { strictEntities: true } as sax.SAXOptions);
  const document: XmlElement = { name: "", attributes: {}, children: [], tiles: [], text: "" };
  const open = [document];
  let count = 0;
  const place = (): string => `line ${parser.line + 1}, column ${Math.max(1, parser.column)}`;
  const invalid = (cause: string): LevelError =>
    new LevelError("syntax", `Invalid XML at ${place()}: ${cause}. Save it again from the editor.`);
  parser.onerror = ({ message }: Error): void => {
    throw invalid(message.split("\n")[0].replace(/\.$/, ""));
  };
  parser.onopentag = (tag: sax.Tag | sax.QualifiedTag): void => {
    const { name, attributes } = tag as sax.Tag;
    const parent = open[open.length - 1];
    if (open.length > MAX_DEPTH) throw tooDeep(place());
    if (parent === document && document.children.length > 0) throw invalid("a second document begins");
    if (parent === document && name === "map" && !Number(attributes.infinite))
      checkCellCount(Number(attributes.width) || 0, Number(attributes.height) || 0);
    if (name === "tile" && (parent.name === "data" || parent.name === "chunk")) {
      if (parent.tiles.push(Number(attributes.gid ?? 0)) > MAX_CELLS) throw tooManyCells();
      open.push(parent);
      return;
    }
    if (++count > MOST_ELEMENTS)
      throw new LevelError(
        "too-large",
        "The file has more than 2,000,000 elements. Use tile layers, saved as CSV or base64.",
      );
    const element: XmlElement = { name, attributes, children: [], tiles: [], text: "" };
    parent.children.push(element);
    open.push(element);
  };
  parser.onclosetag = (): void => {
    open.pop();
  };
  parser.ontext = (piece: string): void => {
    const element = open[open.length - 1];
    if (element.tiles.length === 0) element.text += piece;
  };
  parser.oncdata = parser.ontext;
  // XML has only line feeds, and the library leaves that to its caller.
  parser.write(text.replace(/\r\n?/g, "\n"));
  if (document.children.length === 0) throw invalid("there is no element");
  parser.close();
  return document.children[0];
}

function childrenOf(element: XmlElement, name: string): XmlElement[] {
  return element.children.filter((child) => child.name === name);
}

function toProperty(element: XmlElement): Shape {
  const { name, type, propertytype, value = element.attributes.default } = element.attributes;
  if (type === "list") return { name, type, value: childrenOf(element, "item").map(toProperty) };
  if (type === "class") return { name, type: "members", propertytype, value: propertiesOf(element) };
  const text = value ?? element.text;
  return {
    name,
    type,
    propertytype,
    value: type === "bool" ? text === "true" : type === "int" || type === "float" ? Number(text) : text,
  };
}

function propertiesOf(element: XmlElement): Shape[] {
  return childrenOf(element, "properties").flatMap((list) => childrenOf(list, "property").map(toProperty));
}

function toData(element: XmlElement, encoding: string | undefined): unknown {
  return encoding === undefined ? element.tiles : element.text;
}

function toShape(element: XmlElement): Shape {
  const shape: Shape = { ...element.attributes, properties: propertiesOf(element) };
  const add = (list: string, entry: Shape): void => {
    shape[list] ??= [];
    if (Array.isArray(shape[list])) shape[list].push(entry);
  };
  for (const child of element.children) {
    const { name, attributes } = child;
    if (element.name === "tile" && name === "objectgroup") shape[name] = toShape(child);
    else if (element.name === "tile" && name === "image")
      Object.assign(shape, { imagewidth: attributes.width, imageheight: attributes.height });
    else if (name === "objecttype")
      add("objecttypes", { ...attributes, properties: childrenOf(child, "property").map(toProperty) });
    else if (LAYER_TYPES.has(name)) add("layers", { ...toShape(child), type: LAYER_TYPES.get(name) });
    else if (element.name === "template" && (name === "tileset" || name === "object")) shape[name] = toShape(child);
    else if (name === "tileset" || name === "tile" || name === "object") add(`${name}s`, toShape(child));
    else if (name === "wangsets") shape[name] = childrenOf(child, "wangset").map(toShape);
    else if (name === "terraintypes") shape.terrains = childrenOf(child, "terrain").map(toShape);
    else if (name === "wangcolor") add("colors", toShape(child));
    else if (name === "ellipse" || name === "point" || name === "capsule") shape[name] = true;
    else if (name === "tileoffset") shape[name] = { ...attributes };
    else if (name === "polygon" || name === "polyline") {
      shape[name] = (attributes.points ?? "")
        .trim()
        .split(/\s+/)
        .map((pair) => ({ x: pair.split(",")[0], y: pair.split(",")[1] }));
    } else if (name === "data") {
      const chunks = childrenOf(child, "chunk").map((chunk) => ({
        ...chunk.attributes,
        data: toData(chunk, attributes.encoding),
      }));
      Object.assign(shape, { encoding: attributes.encoding, compression: attributes.compression, chunks });
      if (chunks.length === 0) shape.data = toData(child, attributes.encoding);
    }
  }
  return shape;
}

export function readTiledXml(text: string): Shape {
  const root = readTree(text);
  return { ...toShape(root), type: root.name };
}
