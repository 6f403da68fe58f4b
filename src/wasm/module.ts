/** The WebAssembly module that is built from `assembly/`. */
import { BINARY } from "./binary.generated.js";

type Call<Result = void> = (...parameters: number[]) => Result;

/** See `assembly/` for the parameters. */
export interface Exports {
  memory: WebAssembly.Memory;
  heapStart: Call<number>;
  countCommon: Call<number>;
  packBlocks: Call;
  beginWave: Call;
  advance: Call<number>;
  detours: Call<number>;
  entryCount: Call<number>;
  loggedCells: Call<number>;
  traceRoute: Call;
  isNarrow: Call<number>;
  unpackCorridors: Call;
  beginCorridors: Call;
  advanceCorridors: Call<number>;
  corridorDistance: Call<number>;
  corridorQueued: Call<number>;
  traceCorridors: Call;
  padCells: Call;
  walkFrom: Call;
  traceWalk: Call;
  advanceGraph: Call<number>;
  graphExpansions: Call<number>;
  graphBound: Call<number>;
  graphCost: Call<number>;
  traceGraph: Call<number>;
  setGraph: Call;
  setCosts: Call;
  beginGraphSearch: Call;
  addFinish: Call;
  addStart: Call;
  nodeAt: Call<number>;
  findErrands: Call<number>;
  measureNode: Call<number>;
  prepareBound: Call<number>;
  advanceTour: Call<number>;
  tourExpansions: Call<number>;
  tourBest: Call<number>;
  tourBound: Call<number>;
  traceTour: Call<number>;
  beginGraph: Call;
  linkNodes: Call;
  beginTour: Call;
  growTour: Call;
  addRecords: Call;
}

export const PAGE = 65_536;

let compiled: WebAssembly.Module | null | undefined;

/** False where WebAssembly or its SIMD is missing, or a content security policy forbids it. */
export function hasWasm(): boolean {
  if (compiled === undefined) {
    try {
      const text = atob(BINARY);
      const binary = new Uint8Array(text.length);
      for (let index = 0; index < text.length; index++) binary[index] = text.charCodeAt(index);
      compiled = new WebAssembly.Module(binary);
    } catch {
      compiled = null;
    }
  }
  return compiled !== null;
}

/** `hasWasm` must be true. */
export function instantiate(): Exports {
  return new WebAssembly.Instance(compiled as WebAssembly.Module).exports as unknown as Exports;
}
