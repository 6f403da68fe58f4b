/** Files, folders and globs → files, in the order in which they were named. */

import { extname, join } from "node:path";
import picomatch from "picomatch";
import { isDynamicPattern } from "tinyglobby";
import { mayBeLevel } from "./file-kinds.js";
import { UsageError } from "./io.js";
import { identityOf, isThere, listFolder, tryStat } from "./look-up.js";

const LEVEL_FILES = "**/*.{txt,json,yaml,yml,map,csv,tsv,tmx,tmj,xml,world,ldtk,xsb,sok,slc}";

interface Search {
  readonly base: string;
  readonly glob: string;
}

/** Where the files for this word are looked for. Undefined for a plain file. */
export function searchOf(word: string): Search | undefined {
  if (word === "-") return undefined;
  if (!isThere(word) && isDynamicPattern(word)) return picomatch.scan(word, { unescape: true });
  return tryStat(word)?.isDirectory() ? { base: word, glob: LEVEL_FILES } : undefined;
}

/** Whether a match could lie in the folder that these names lead to. */
function mayHoldMatch(glob: string, names: readonly string[]): boolean {
  const name = names[names.length - 1];
  if (name === "node_modules" && !glob.includes(name)) return false;
  if (name.startsWith(".") && !/(^|[/{,])\./.test(glob)) return false;
  const steps = glob.split("/");
  const hasSlashInBrackets = /[{(][^})]*\//.test(glob);
  if (hasSlashInBrackets || steps.slice(0, names.length).includes("**")) return true;
  return names.length < steps.length && picomatch.isMatch(name, steps[names.length - 1] || "*");
}

/**
 * The matches, and whatever may hide one: a folder that cannot be listed, or a link that leads nowhere. Reading those
 * reports them, where libraries for globs leave them out in silence.
 */
function walk({ base, glob }: Search): string[] {
  const isMatch = picomatch(glob || "*", { nocase: glob === LEVEL_FILES });
  const visit = (names: string[], above: readonly unknown[]): string[] => {
    const path = join(base, ...names);
    const stats = tryStat(path);
    const isWanted = names.length > 0 && isMatch(names.join("/"));
    if (stats !== undefined && !stats.isDirectory()) return isWanted && stats.isFile() ? [path] : [];
    const mayHold = names.length === 0 || mayHoldMatch(glob, names);
    if (stats === undefined) return isWanted || (names.length > 0 && mayHold && extname(path) === "") ? [path] : [];
    const identity = identityOf(path);
    if (!mayHold || above.includes(identity)) return [];
    return listFolder(path)?.flatMap((name) => visit([...names, name], [...above, identity])) ?? [path];
  };
  return visit([], []);
}

export function findFiles(words: readonly string[]): string[] {
  return words.flatMap((word) => {
    const search = searchOf(word);
    if (search === undefined) return word;
    const files = walk(search).filter(mayBeLevel);
    if (files.length === 0) throw new UsageError(`There is no level in ${word}. Check the name, or name the files.`);
    return files.sort(new Intl.Collator("en", { numeric: true }).compare);
  });
}
