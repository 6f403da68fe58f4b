export { FORMATS, type ParseOptions, parseLevel } from "./parse-level.js";
