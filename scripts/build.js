// Builds dist/: the WebAssembly module, then the library, then the command line.
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

function runTool(packageName, command, ...parameters) {
  const manifest = createRequire(import.meta.url).resolve(`${packageName}/package.json`);
  const script = join(dirname(manifest), JSON.parse(readFileSync(manifest, "utf8")).bin[command]);
  execFileSync(process.execPath, [script, ...parameters], { stdio: ["ignore", process.stderr, process.stderr] });
}

const flags = ["--enable", "simd", "-O3", "--noAssert", "--runtime", "stub", "--use", "abort="];
runTool("assemblyscript", "asc", "assembly/index.ts", "--outFile", "build/kernels.wasm", ...flags);
// Embedded as text, so that it loads synchronously and needs no bundler set-up.
const binary = readFileSync("build/kernels.wasm").toString("base64");
writeFileSync("src/search/wasm/binary.generated.ts", `export const BINARY: string = "${binary}";\n`);

rmSync("dist", { recursive: true, force: true });
runTool("typescript", "tsc");

// Node spends about a millisecond on each module that it loads, so the command line is bundled, in one chunk for
// each group of commands. Of the dependencies only the two that every command needs are part of it.
const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
rmSync("dist/cli", { recursive: true });
await build({
  entryPoints: ["src/cli/main.ts"],
  outdir: "dist/cli",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys(dependencies).filter((name) => !["valibot", "fastest-levenshtein"].includes(name)),
  logLevel: "warning",
});
chmodSync("dist/cli/main.js", 0o755);
writeFileSync("build/stamp", "");
