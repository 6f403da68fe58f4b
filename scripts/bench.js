// Node 20 cannot run TypeScript, so the benchmarks are compiled first. They import the built package by its name.
import { execFileSync } from "node:child_process";
import { buildSync } from "esbuild";

const outfile = "build/bench.js";
buildSync({
  entryPoints: ["bench/main.ts"],
  outfile,
  bundle: true,
  packages: "external",
  format: "esm",
  platform: "node",
});
try {
  execFileSync(process.execPath, ["--expose-gc", outfile, ...process.argv.slice(2)], { stdio: "inherit" });
} catch (error) {
  process.exitCode = error.status ?? 1;
}
