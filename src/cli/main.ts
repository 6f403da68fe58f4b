/** Loads only what the command needs: a plain `judge` run does without the argument parser and the file formats. */
import { endOnWriteFault, fail } from "./io.js";

const [command, ...rest] = process.argv.slice(2);
const isPlainJudge = command === "judge" && [1, 2].includes(rest.length) && !rest.some((word) => /^-./.test(word));

process.on("uncaughtException", (error) => {
  fail(error);
  process.exit();
});
process.stdout.on("error", endOnWriteFault);
process.stderr.on("error", endOnWriteFault);
if (isPlainJudge) import("./judge.js").then(({ runJudge }) => runJudge(rest[0], rest[1])).catch(fail);
else import("./program.js").then(({ runProgram }) => runProgram(process.argv));
