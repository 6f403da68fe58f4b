/** Contest input → level → `solve` → the judge's output. */
import { solve } from "../api/solve.js";
import { LevelError, show, suggest } from "../level/errors.js";
import { toText } from "../level/text.js";
import type { LevelDocument } from "../level/types.js";
import type { SolveResult } from "../search/search.js";
import type { Problem } from "./problem.js";
import { boj2206 } from "./problems/breaks.js";
import { boj25513 } from "./problems/checkpoints.js";
import { boj1194 } from "./problems/keys.js";
import { Tokens } from "./tokens.js";

export const PROBLEMS: readonly Problem[] = [boj2206, boj1194, boj25513];

export interface Judgement {
  /** Exactly what the judge expects; undefined if the search stopped at a limit. */
  output: string | undefined;
  result: SolveResult;
}

export function problemNamed(name: string): Problem {
  const problem = PROBLEMS.find((known) => known.name === name.toLowerCase());
  if (problem !== undefined) return problem;
  const names = PROBLEMS.map((known) => known.name);
  throw new LevelError("unknown-format", `Unknown problem ${show(name)}. ${suggest(name, names)}`);
}

export function readProblem(name: string, input: string | Uint8Array): LevelDocument {
  const tokens = new Tokens(toText(input));
  const document = problemNamed(name).read(tokens);
  tokens.end();
  return document;
}

export function judge(name: string, input: string | Uint8Array): Judgement {
  const result = solve(readProblem(name, input), { omitPath: true });
  if (result.status === "limit") return { output: undefined, result };
  return { output: `${problemNamed(name).print(result.status === "solved" ? result.moves : undefined)}\n`, result };
}
