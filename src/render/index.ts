export { drawMap, renderText, type TextOptions } from "./terminal.js";
export { describeEvent, describeResult } from "./words.js";
