/** What a game's bundler makes of some of the package's exports. */
import { brotliCompressSync, gzipSync } from "node:zlib";
import { build, type Plugin, type Rolldown } from "vite";

export interface Bundle {
  minified: number;
  gzipped: number;
  brotli: number;
  /** The modules of which any code is left, and those that the bundle still imports. */
  modules: string[];
}

export async function bundleOf(source: string): Promise<Bundle> {
  const entry = `${process.cwd()}/entry.js`;
  const plugin: Plugin = {
    name: "entry",
    resolveId: (id) => (id === entry ? id : undefined),
    load: (id) => (id === entry ? source : undefined),
  };
  const { output } = (await build({
    configFile: false,
    logLevel: "error",
    plugins: [plugin],
    build: { write: false, rolldownOptions: { input: entry, preserveEntrySignatures: "strict", external: /^node:/ } },
  })) as Rolldown.RolldownOutput;
  const [{ code, modules, imports }] = output;
  return {
    minified: Buffer.byteLength(code),
    gzipped: gzipSync(code, { level: 9 }).length,
    brotli: brotliCompressSync(code).length,
    modules: [...Object.keys(modules).filter((id) => id !== entry && modules[id].renderedLength > 0), ...imports],
  };
}
