/** A release, built from the history of this repository, to be run in the same process. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const FIRST_RELEASE = "aece0ca";
export const LAST_RELEASE = "2c7666c";

export type Engine = typeof import("latchpath") & typeof import("latchpath/formats");

export function folderOf(commit: string): string {
  return resolve(`build/release-${commit}`);
}

export async function loadRelease(commit: string): Promise<Engine> {
  const folder = folderOf(commit);
  if (!existsSync(`${folder}/build/stamp`)) {
    mkdirSync(folder, { recursive: true });
    const input = execFileSync("git", ["archive", commit], { maxBuffer: 2 ** 28 });
    execFileSync("tar", ["-x", "-C", folder], { input });
    // It installs the packages of its own lock file.
    execFileSync(process.execPath, ["scripts/setup.js"], { cwd: folder });
  }
  const load = (file: string): Promise<object> => import(pathToFileURL(`${folder}/dist/${file}`).href);
  return { ...(await load("index.js")), ...(await load("formats/index.js")) } as Engine;
}
