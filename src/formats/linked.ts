/** The files that a level names, read through the caller's resolver. */
import { LevelError } from "../level/errors.js";
import { show } from "../level/phrases.js";
import { checkByteCount } from "../level/size-limits.js";
import { toText } from "../level/text.js";

/** Gets a path relative to the level's own file, with "/" between folders. Returns nothing if there is no such file. */
export type Resolver = (path: string) => string | Uint8Array | null | undefined;

export class LinkedFiles {
  private bytes = 0;

  constructor(private readonly resolve: Resolver | undefined) {}

  /** The path of a link that stands in the file `holder`, which is "" for the level's own. */
  pathOf(link: string, holder: string): string {
    if (/^[a-z][a-z\d+.-]+:|^[\\/]{2}/i.test(link)) {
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

  /** Errors from `read` are put down to that file. */
  open<Content>(path: string, what: string, read: (text: string) => Content): Content {
    const content = this.resolve?.(path);
    if (content === undefined || content === null) {
      const cure =
        this.resolve === undefined
          ? 'Pass "resolve" to parseLevel, or embed it in the level'
          : "Put it there, or correct the link";
      throw new LevelError("missing-file", `The linked ${what} ${JSON.stringify(path)} is missing. ${cure}.`);
    }
    this.bytes += content.length;
    checkByteCount(this.bytes);
    try {
      return read(toText(content));
    } catch (error) {
      throw error instanceof LevelError
        ? new LevelError(error.code, `In ${JSON.stringify(path)}: ${error.message}`)
        : error;
    }
  }
}
