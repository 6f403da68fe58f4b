/** Refuses a very large file from its beginning, before all of it is in memory twice. */

import { checkTextSize } from "../level/map-text.js";
import { decode } from "../level/text.js";
import { checkCsvSize } from "./csv.js";
import { chooseFormat } from "./detect.js";
import { surveyJson } from "./json-survey.js";
import { readMovingAiHeader } from "./moving-ai.js";
import { checkTiledSize } from "./tiled/xml.js";
import { checkYamlSize } from "./yaml/read.js";

/** Enough for too many cells at four bytes each, and the size of a file for which the look is worth its time. */
export const [HEAD_BYTES, VERY_LARGE_BYTES] = [68 * 2 ** 20, 100 * 2 ** 20];

const SIZE_CHECKS: Readonly<Record<string, (head: string) => unknown>> = {
  grid: checkTextSize,
  json: surveyJson,
  ldtk: surveyJson,
  yaml: checkYamlSize,
  csv: checkCsvSize,
  tiled: checkTiledSize,
  movingai: readMovingAiHeader,
};

export function checkHead(bytes: Uint8Array, format: string | undefined, fileName: string | undefined): void {
  const head = decode(bytes.subarray(0, HEAD_BYTES), false);
  SIZE_CHECKS[chooseFormat(head, format, fileName)]?.(head);
}
