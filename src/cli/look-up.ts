/** Questions about files that may not be there. */
import { lstatSync, readdirSync, type Stats, statSync } from "node:fs";

/** Whatever is wrong with a file is reported when it is read. */
export function tryStat(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** True also of a link that leads nowhere. */
export function isThere(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

export const isBrokenLink = (path: string): boolean => isThere(path) && tryStat(path) === undefined;

/** The same for every name of one file: through links, and in any case that the file system accepts. */
export function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/** Undefined if it cannot be listed. */
export function listFolder(path: string): string[] | undefined {
  try {
    return readdirSync(path);
  } catch {
    return undefined;
  }
}
