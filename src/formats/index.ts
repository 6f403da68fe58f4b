export { FORMATS } from "./detect.js";
export type { Resolver } from "./linked.js";
export { inspectLevel, type ParseOptions, parseLevel, parseMapping } from "./parse-level.js";
export type { Mapping, Match, Rule } from "./scene/mapping.js";
