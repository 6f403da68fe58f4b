export { layOutRoute, type Stretch } from "./lanes.js";
export { Looks, type Mark, OUTLINES } from "./looks.js";
export { outcomeOf, type ReportEntry, renderAnnotations, renderReport, summarise } from "./report.js";
export { renderSvg } from "./svg.js";
export { drawMap, listFindings, renderCheck, renderText, type TextOptions } from "./terminal.js";
export { describeCheck, describeEvent, describeResult } from "./words.js";
