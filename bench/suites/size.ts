import { bundleOf } from "../bundle.js";
import { figure, printTable } from "../measure.js";

const IMPORTS = {
  "`latchpath/plain`": 'export * from "latchpath/plain";',
  "`latchpath/light`": 'export * from "latchpath/light";',
  "`createLevel` and `solve`": 'export { createLevel, solve } from "latchpath";',
  "`parseLevel`": 'export { parseLevel } from "latchpath/formats";',
  "all of `latchpath`": 'export * from "latchpath";',
  "with `formats` and `render`": ["", "/formats", "/render"]
    .map((part) => `export * from "latchpath${part}";`)
    .join(""),
};

export async function size(): Promise<void> {
  const row = printTable("Bundled by Vite, in kB", ["imports", "minified", "gzip", "Brotli"]);
  for (const [name, source] of Object.entries(IMPORTS)) {
    const { minified, gzipped, brotli } = await bundleOf(source);
    row(name, ...[minified, gzipped, brotli].map((bytes) => figure(bytes / 1000)));
  }
}
