/** The commands and their flags. Each command's code is loaded when it runs. */
import { createRequire } from "node:module";
import { Command, CommanderError, Option } from "commander";
import { PROBLEMS } from "../judge/judge.js";
import {
  parseCount,
  parseJobs,
  parseLegend,
  parseMegabytes,
  parseMoves,
  parsePoint,
  parsePoints,
  parseSeconds,
} from "./flags.js";
import { Exit, fail, print, printError } from "./io.js";

function withLevelFlags(command: Command): Command {
  return command
    .option("--from <x,y>", "start here instead", parsePoint)
    .option("--to <x,y>", "end here instead; repeat it to allow several ends", parsePoints)
    .option("--via <x,y>", "pass this point first; repeat it for more, in order", parsePoints)
    .option("--breaks <count>", "how many walls may be broken", parseCount)
    .option("--moves <4|8>", "allow diagonal moves with 8", parseMoves)
    .option("--legend <entries>", "give symbols a meaning, as in S=start,E=exit,~=cost:3", parseLegend)
    .option("--format <name>", "grid, json, yaml, movingai, or a contest problem such as boj-2206")
    .option("--time-limit <seconds>", "stop after this long; 200ms is allowed too", parseSeconds)
    .option("--memory-limit <MB>", "stop before the search needs more (default: 1024)", parseMegabytes);
}

export async function runProgram(argv: string[]): Promise<void> {
  const { version, description } = createRequire(import.meta.url)("../../package.json");
  const program = new Command("latchpath")
    .description(description)
    .version(version)
    .exitOverride()
    .configureOutput({ writeOut: print, writeErr: printError })
    .addHelpText("after", "\nExit status: 0 success, 1 a negative answer, 2 bad input or usage, 3 stopped at a limit.");

  withLevelFlags(program.command("solve"))
    .description("find the best route and draw it on the map")
    .argument("<file>", "a level, or - for standard input")
    .option("--json", "print the result as JSON")
    .option("--svg <file>", "also draw the result as a picture")
    .action(async (file, flags) => (await import("./solve.js")).runSolve(file, flags));

  withLevelFlags(program.command("check"))
    .description("prove that levels can be won and cannot trap the player")
    .argument("<files...>", "levels, folders or globs, or - for standard input")
    .option("--json", "print one line of JSON for each level")
    .option("--svg <path>", "draw the result as a picture; a folder for several levels")
    .option("--report <file>", "write one HTML page for all levels")
    .addOption(new Option("--reporter <name>", "github writes annotations").choices(["text", "github"]))
    .option("--verdict-only", "leave out the best route and the warnings")
    .option("--jobs <count>", "how many levels to check at once (default: one for each core)", parseJobs)
    .option("--watch", "check again whenever a level is saved")
    .action(async (files, flags) => (await import("./check.js")).runCheck(files, flags));

  program
    .command("judge")
    .description("answer a contest problem exactly as its judge expects")
    .argument("<problem>", PROBLEMS.map(({ name }) => name).join(", "))
    .argument("[file]", "the input; standard input by default")
    .action(async (problem, file) => (await import("./judge.js")).runJudge(problem, file));

  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? Exit.ok : Exit.badInput;
    else fail(error);
  }
}
