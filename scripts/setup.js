// Installs and builds whatever is missing or out of date, so that every npm script works in a fresh clone.
// It writes only to standard error, which leaves standard output to the command that follows.
import { execSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const run = (command) => execSync(command, { stdio: ["ignore", process.stderr, process.stderr] });
const changedAt = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

if (changedAt("package-lock.json") > changedAt("node_modules/.package-lock.json")) {
  run("npm ci --ignore-scripts --include=dev --no-audit --no-fund");
}
const inputs = ["package.json", "tsconfig.json", ...["src", "assembly", "playground", "scripts"].flatMap(filesIn)];
if (!existsSync("dist/index.js") || inputs.some((path) => changedAt(path) > changedAt("build/stamp"))) {
  run("node scripts/build.js");
}
