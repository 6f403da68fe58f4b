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

// Within `npm install` the packages are in place, although the lock file is written after them.
const isInstalling = process.env.npm_lifecycle_event === "prepare" && existsSync("node_modules/assemblyscript");
if (!isInstalling && changedAt("package-lock.json") > changedAt("node_modules/.package-lock.json")) {
  // An npm that runs this passes its own flags down.
  run("npm ci --ignore-scripts --include=dev --no-audit --no-fund --no-global --no-dry-run --prefix .");
}
const inputs = [
  "package.json",
  "tsconfig.json",
  "docs/level-format.md",
  "docs/editors.md",
  ...["src", "assembly", "playground", "scripts"].flatMap(filesIn),
];
if (!existsSync("dist/index.js") || inputs.some((path) => changedAt(path) > changedAt("build/stamp"))) {
  run("node scripts/build.js");
}
