// A level and a query, mirrored and transposed, so that no test passes by the order in which cells or moves are tried.

const SAME = { flips: false, swaps: false, words: {} };
const MIRRORED = { flips: true, swaps: false, words: { left: "right", right: "left" } };
const TRANSPOSED = { flips: false, swaps: true, words: { up: "left", left: "up", down: "right", right: "down" } };

const DIRECTION_FIELDS = new Set(["enter", "leave", "slide", "facing"]);
/** Their contents are names and counts, or are not read. */
const OPAQUE_FIELDS = new Set(
  "meta rules inventory gives needs spends toll sets caps drains limits cost collect required".split(" "),
);

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** Any form of map as a matrix of symbols. */
function matrixOf({ map, width, height }) {
  const rows = (count, row) => Array.from({ length: count }, (_, index) => row(index));
  if (typeof map === "function") return rows(height, (y) => rows(width, (x) => map(x, y)));
  if (typeof map === "string") return matrixOf({ map: map.split(/\r?\n/).filter((row) => row !== "") });
  if (typeof map[0] === "number") return rows(map.length / width, (y) => [...map.slice(y * width, (y + 1) * width)]);
  return map.map((row) => [...row]);
}

function orient(document, query, { flips, swaps, words }) {
  const swapped = (at) => (swaps ? { ...at, x: at.y, y: at.x } : at);

  /** `home` is the map that a point without one belongs to. */
  function point(at, home) {
    const own = document.maps?.[at.map ?? home] ?? document;
    if (!flips || own.map === undefined) return swapped(at);
    return { ...at, x: 2 * (own.origin?.x ?? 0) + matrixOf(own)[0].length - 1 - at.x };
  }

  function direction(name) {
    const parts = name.split("-").map((part) => words[part] ?? part);
    return (swaps ? parts.reverse() : parts).join("-");
  }

  function directions(value) {
    if (typeof value === "string") return direction(value);
    if (Array.isArray(value)) return value.map(direction);
    if (typeof value !== "object") return value;
    return Object.fromEntries(Object.entries(value).map((bend) => bend.map(direction)));
  }

  function turn(value, home) {
    if (Array.isArray(value)) return value.map((part) => turn(part, home));
    if (typeof value !== "object" || value === null) return value;
    const turned = mapValues(value, (part, field) => {
      if (OPAQUE_FIELDS.has(field)) return part;
      if (field === "legend") return mapValues(part, (tile) => turn(tile, home));
      return DIRECTION_FIELDS.has(field) ? directions(part) : turn(part, home);
    });
    return typeof value.x === "number" ? point(turned, home) : turned;
  }

  function rows(matrix) {
    if (swaps) return matrix[0].map((_, x) => matrix.map((row) => row[x]));
    return flips ? matrix.map((row) => row.toReversed()) : matrix;
  }

  function oneMap({ map, width, height, origin, position, ...rest }, home) {
    const matrix = matrixOf({ map, width, height });
    const isText = typeof map === "string" || typeof map[0] === "string";
    const turned = { ...turn(rest, home), map: rows(matrix).map((row) => (isText ? row.join("") : row)) };
    if (origin !== undefined) turned.origin = swapped(origin);
    if (position !== undefined)
      turned.position = flips ? { ...position, x: -position.x - matrix[0].length } : swapped(position);
    return turned;
  }

  const { maps, ...shared } = document;
  const level = maps === undefined ? oneMap(document) : { ...turn(shared), maps: mapValues(maps, oneMap) };
  return { level, query: turn(query), point: (at) => point(at), direction, rows };
}

/**
 * The plain, mirrored and transposed forms, each as `{name, level, query, point, direction, rows}`. The last three turn
 * a point, a direction and a matrix of cells in the same way. A rule of one's own is left as it is.
 */
export function orientationsOf(document, query = {}) {
  return [
    { ...orient(document, query, SAME), name: "plain", level: document, query },
    { ...orient(document, query, MIRRORED), name: "mirrored" },
    { ...orient(document, query, TRANSPOSED), name: "transposed" },
  ];
}
