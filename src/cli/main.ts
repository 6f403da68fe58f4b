#!/usr/bin/env node
/** Loads only what the command needs: a plain `judge` run does without the argument parser and the file formats. */
import { requireCached } from "./code-cache.js";

const [command, ...rest] = process.argv.slice(2);
const isPlainJudge = command === "judge" && [1, 2].includes(rest.length) && !rest.some((word) => /^-./.test(word));

if (isPlainJudge) requireCached<typeof import("./quick-judge.js")>("quick-judge.cjs").quickJudge(rest[0], rest[1]);
else import("./program.js").then(({ runProgram }) => runProgram(process.argv));
