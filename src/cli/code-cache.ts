/** Loads a bundle with the bytecode that the build saved for it, which spares about 8 ms. For CommonJS only. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

/** V8 ignores bytecode from another version of itself and compiles as usual. */
export function requireCached<Exports>(name: string): Exports {
  const filename = join(__dirname, name);
  const cache = `${filename}.bytecode`;
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const script = new Script(`(function (module, require) {${readFileSync(filename, "utf8")}\n})`, {
    filename,
    cachedData,
  });
  const module = { exports: {} };
  script.runInThisContext()(module, require);
  // Saved after a run, so that it holds the functions that are compiled on first use.
  if (process.env.LATCHPATH_SAVE_BYTECODE) process.on("exit", () => writeFileSync(cache, script.createCachedData()));
  return module.exports as Exports;
}
