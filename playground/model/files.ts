/** Opening what is dropped or pasted, and exporting. */
import { createLevel, type LevelDocument } from "latchpath";
import { type ContestProblem, PROBLEMS, parseLevel } from "latchpath/formats";
import { readLevel, type Source } from "./opening.js";

const LARGEST_CONTEST_INPUT = 2 ** 21;

export function readFiles(files: Iterable<File>): Promise<Source[]> {
  return Promise.all(
    [...files].map(async (file) => {
      if (file.size > 2 ** 28) throw new Error(`${file.name} is larger than 256 MB. Split it into smaller levels.`);
      return { name: file.name, content: new Uint8Array(await file.arrayBuffer()) };
    }),
  );
}

/** A level may come with its tilesets and its mapping. */
export function openSources(sources: readonly Source[], format: string, onNote: (note: string) => void): LevelDocument {
  return withProblem(readLevel(sources, format, onNote), format);
}

/** The problem stays with the level, in saved work, links and exports. */
export function withProblem(document: LevelDocument, format: string | undefined): LevelDocument {
  if (!PROBLEMS.some(({ name }) => name === format)) return document;
  return { ...document, meta: { ...(document.meta as object), problem: format } };
}

export function problemOf({ meta }: LevelDocument): ContestProblem | undefined {
  return PROBLEMS.find(({ name }) => name === (meta as { problem?: unknown } | null)?.problem);
}

/** The problems of which this is a valid input. */
export function problemsFor(sources: readonly Source[]): ContestProblem[] {
  if (sources.length > 1 || sources[0].content.length > LARGEST_CONTEST_INPUT) return [];
  return PROBLEMS.filter(({ name }) => {
    try {
      return createLevel(parseLevel(sources[0].content, { format: name }));
    } catch {
      return false;
    }
  });
}

export function download(name: string, blob: Blob): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function toPng(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * 2, image.height * 2);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
