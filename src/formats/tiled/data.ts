/** The tile numbers of a layer or a chunk, in any of Tiled's encodings. */

import { Gunzip, gzipSync, Unzlib, zlibSync } from "fflate";
import { Decompress } from "fzstd";
import { LevelError } from "../../level/errors.js";
import { show } from "../../level/phrases.js";
import { MAX_CELLS } from "../../level/size-limits.js";
import { damaged } from "../fields.js";

/** Input is fed in pieces this small, so that no one piece can swell by much before the size is checked. */
const ZSTD_PIECE = 256;
const DEFLATE_PIECE = 4096;

/** The decoder allocates whatever window a frame asks for. */
function zstdWindow(bytes: Uint8Array): number {
  const flags = bytes[4];
  if ((flags & 32) === 0) return 2 ** (10 + (bytes[5] >> 3));
  const start = 5 + [0, 1, 2, 4][flags & 3];
  return bytes.subarray(start, start + 2 ** (flags >> 6)).reduceRight((size, byte) => size * 256 + byte, 0);
}

function unpackZstd(bytes: Uint8Array, take: (chunk: Uint8Array) => void): void {
  const stream = new Decompress(take);
  for (let from = 0; from < bytes.length; from += ZSTD_PIECE)
    stream.push(bytes.subarray(from, from + ZSTD_PIECE), from + ZSTD_PIECE >= bytes.length);
}

const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f;

/** Takes zlib and gzip. */
function inflate(bytes: Uint8Array, take: (chunk: Uint8Array) => void): void {
  const stream = isGzip(bytes) ? new Gunzip(take) : new Unzlib(take);
  for (let from = 0; from < bytes.length; from += DEFLATE_PIECE)
    stream.push(bytes.subarray(from, from + DEFLATE_PIECE), from + DEFLATE_PIECE >= bytes.length);
}

/** The library writes checksums but tests none, so the data is stored again and the two endings are compared. */
function testChecksum(packed: Uint8Array, data: Uint8Array): void {
  const ending = isGzip(packed) ? gzipSync(data, { level: 0 }).slice(-8) : zlibSync(data, { level: 0 }).slice(-4);
  if (packed.slice(-ending.length).join() !== ending.join()) throw new Error("cut short, or a wrong checksum");
}

function decompress(bytes: Uint8Array, method: string, size: number, place: string): Uint8Array {
  if (!["zlib", "gzip", "zstd"].includes(method))
    throw new LevelError(
      "unsupported",
      `${place} is compressed with ${show(method)}. Save it with zlib, gzip or zstd.`,
    );
  const tooLong = new LevelError(
    "too-large",
    `The data of ${place} unpacks to more than its ${size / 4} cells. Save it again from the editor.`,
  );
  if (method === "zstd" && zstdWindow(bytes) > Math.max(size, 2 ** 23)) throw tooLong;
  const output = new Uint8Array(size);
  let length = 0;
  const take = (chunk: Uint8Array): void => {
    if (length + chunk.length > size) throw tooLong;
    output.set(chunk, length);
    length += chunk.length;
  };
  try {
    (method === "zstd" ? unpackZstd : inflate)(bytes, take);
    if (method !== "zstd") testChecksum(bytes, output.subarray(0, length));
  } catch (error) {
    if (error === tooLong) throw error;
    const cause = `the data of ${place} must be valid ${method}, but is not (${(error as Error).message})`;
    throw new LevelError("bad-value", `The file is damaged: ${cause}. Save it again from the editor.`);
  }
  return output.subarray(0, length);
}

function fromBase64(text: string, place: string): Uint8Array {
  try {
    const binary = atob(text.trim());
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
    return bytes;
  } catch {
    throw damaged(`the data of ${place}`, "base64", text.trim());
  }
}

export function decodeTiles(
  data: unknown,
  encoding: string,
  compression: string,
  count: number,
  place: string,
): ArrayLike<number> {
  const check = (found: number): void => {
    if (found !== count)
      throw new LevelError(
        "ragged-map",
        `The data of ${place} has ${found} cells, but its size asks for ${count}. Save it again from the editor.`,
      );
  };
  if (typeof data === "string" && encoding === "base64") {
    const packed = fromBase64(data, place);
    const bytes = compression === "" ? packed : decompress(packed, compression, count * 4, place);
    check(bytes.length / 4);
    const view = new DataView(bytes.buffer);
    const tiles = new Uint32Array(count);
    for (let index = 0; index < count; index++) tiles[index] = view.getUint32(index * 4, true);
    return tiles;
  }
  if (typeof data === "string" && encoding !== "csv")
    throw new LevelError("unsupported", `${place} has the encoding ${show(encoding)}. Save it as CSV or base64.`);
  const numbers =
    typeof data === "string"
      ? data
          .trim()
          .replace(/,$/, "")
          .split(",", MAX_CELLS + 1)
          .map((word) => (word.trim() === "" ? word : Number(word)))
      : data;
  if (!Array.isArray(numbers)) throw damaged(`the data of ${place}`, "a list of tiles", numbers);
  check(numbers.length);
  const bad = numbers.findIndex((gid) => typeof gid !== "number" || gid !== gid >>> 0);
  if (bad >= 0) throw damaged(`cell ${bad + 1} of ${place}`, "a tile's number", numbers[bad]);
  return numbers;
}
