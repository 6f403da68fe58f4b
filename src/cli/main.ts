#!/usr/bin/env node
/** Loads only what the command needs: a plain `judge` run does without the argument parser and the file formats. */
import { fail } from "./io.js";

const [command, ...rest] = process.argv.slice(2);
const isPlainJudge = command === "judge" && [1, 2].includes(rest.length) && !rest.some((word) => /^-./.test(word));

try {
  if (isPlainJudge) await (await import("./judge.js")).runJudge(rest[0], rest[1]);
  else await (await import("./program.js")).runProgram(process.argv);
} catch (error) {
  fail(error);
}
