/** The files that a level names, read through the caller's resolver. */
import { LevelError, within } from "../level/errors.js";
import { show } from "../level/phrases.js";
import { checkByteCount } from "../level/size-limits.js";
import { toText } from "../level/text.js";

/** Gets a path relative to the level's own file, with "/" between folders. Returns nothing if there is no such file. */
export type Resolver = (path: string) => string | Uint8Array | null | undefined;

/** Gets a folder as a resolver gets a file, with "" for the level's own. Returns the names in it. */
export type Lister = (folder: string) => readonly string[] | null | undefined;

const ADDRESS = /^[a-z][a-z\d+.-]+:|^[\\/]{2}/i;

export const MAP_FILE = /\.(tmx|tmj|json|xml)$/i;

export const isAddress = (link: string): boolean => ADDRESS.test(link);
export const baseNameOf = (path: string): string => path.replace(/^.*[\\/]/s, "");

export class LinkedFiles {
  private bytes = 0;
  /** The maps of a world share their tilesets, and each is read once. */
  private readonly opened = new Map<string, unknown>();

  constructor(
    private readonly resolve: Resolver | undefined,
    private readonly lister?: Lister,
  ) {}

  /** Leaves out the twin that macOS writes beside each file on other file systems. */
  list(folder: string): string[] {
    return (this.lister?.(folder) ?? []).filter((name) => !name.startsWith("._"));
  }

  /** Undefined if there is no such file. */
  textOf(path: string): string | undefined {
    const content = this.resolve?.(path);
    if (content === undefined || content === null) return undefined;
    this.bytes += content.length;
    checkByteCount(this.bytes);
    return within(JSON.stringify(path), () => toText(content));
  }

  /** The path of a link that stands in the file `holder`, which is "" for the level's own. */
  pathOf(link: string, holder: string): string {
    if (isAddress(link)) {
      throw new LevelError(
        "missing-file",
        `The linked file ${show(link)} is an address, and nothing is ever fetched. Link a local copy.`,
      );
    }
    const written = link.replaceAll("\\", "/");
    const parts = /^(\/|[a-z]:)/i.test(written) ? [] : holder.split("/").slice(0, -1);
    for (const part of written.split("/")) {
      if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
      else if (part !== ".") parts.push(part);
    }
    return parts.join("/");
  }

  refuseMissing(path: string, what: string): never {
    const cure =
      this.resolve === undefined
        ? 'Pass "resolve" to parseLevel, or embed it in the level'
        : "Put it there, or correct the link";
    throw new LevelError("missing-file", `The linked ${what} ${JSON.stringify(path)} is missing. ${cure}.`);
  }

  /** Errors from `read` are put down to that file. */
  open<Content>(path: string, what: string, read: (text: string) => Content): Content {
    const key = `${what} ${path}`;
    if (this.opened.has(key)) return this.opened.get(key) as Content;
    const text = this.textOf(path) ?? this.refuseMissing(path, what);
    const content = within(JSON.stringify(path), () => read(text));
    this.opened.set(key, content);
    return content;
  }
}
