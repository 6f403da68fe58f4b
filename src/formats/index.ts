export type { Resolver } from "./linked.js";
export { FORMATS, inspectLevel, type ParseOptions, parseLevel, parseMapping } from "./parse-level.js";
export type { Mapping, Match, Rule } from "./scene/mapping.js";
