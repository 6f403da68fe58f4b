/** Serves the playground, and one level as a document, on loopback. No request can name a file. */

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createLevel } from "../api/level.js";
import { about, isUsersFault, print, UsageError, warn } from "./io.js";
import { loadDocument, type ReadingFlags, Trace } from "./load.js";
import { Watcher } from "./watcher.js";

const USUAL_PORT = 7447;
const SCRIPT = "text/javascript";
const PAGE_FILES = { "index.html": "text/html", "style.css": "text/css", "main.js": SCRIPT, "worker.js": SCRIPT };

class ServedLevel {
  version = 0;
  body = "";
  private isOutdated = false;

  constructor(
    private readonly file: string,
    private readonly flags: ReadingFlags,
    private readonly watcher: Watcher,
  ) {
    watcher.on("change", () => {
      this.isOutdated = true;
    });
  }

  async load(): Promise<void> {
    const trace = new Trace();
    this.isOutdated = false;
    this.version = Math.max(this.version + 1, Date.now());
    try {
      const document = loadDocument(this.file, this.flags, trace);
      createLevel(document);
      this.body = JSON.stringify({ document, format: this.flags.format });
    } catch (error) {
      this.body = JSON.stringify({ error: (error as Error).message });
      throw error;
    } finally {
      trace.notes.forEach(warn);
      await this.watcher.follow(trace.files);
    }
  }

  async refresh(): Promise<void> {
    try {
      if (this.isOutdated) await this.load();
    } catch (error) {
      if (!isUsersFault(error)) throw error;
    }
  }
}

type PlayFlags = ReadingFlags & { port?: number };

async function serve(file: string | undefined, flags: PlayFlags, watcher: Watcher): Promise<void> {
  if ((flags.port ?? 0) > 65_535) throw new UsageError("A port is a number up to 65535. Use 0 for a free one.");
  const level = file === undefined ? undefined : new ServedLevel(file, flags, watcher);
  // Followed before it is read, so that a save during the reading still counts.
  if (file !== undefined) await watcher.follow([file]);
  await about(file ?? "-", () => level?.load());
  const pages = new Map(
    Object.entries(PAGE_FILES).map(([name, type]) => {
      const text = readFileSync(new URL(`../playground/${name}`, import.meta.url), "utf8");
      return [
        `/${name}`,
        { type, body: level && type === "text/html" ? text.replace("<body>", '<body data-level="level.json">') : text },
      ];
    }),
  );
  const server = createServer(async (request, response) => {
    const path = (request.url ?? "").replace(/\?.*/s, "").replace(/^\/$/, "/index.html");
    const send = (status: number, type = "text/plain", body = "", more = {}): void => {
      const headers = {
        "content-type": `${type}; charset=utf-8`,
        "cache-control": "no-store",
        "x-content-type-options": "nosniff",
      };
      response.writeHead(status, { ...headers, ...more }).end(body);
    };
    const page = pages.get(path);
    // A page from elsewhere can point its own name at this machine, but cannot change the name that it sends.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "")) send(403);
    else if (request.method !== "GET" && request.method !== "HEAD") send(405);
    else if (page !== undefined) send(200, page.type, page.body);
    else if (path !== "/level.json" || level === undefined) send(404);
    else {
      await level.refresh();
      const etag = `"${level.version}"`;
      if (request.headers["if-none-match"] === etag) send(304);
      else send(200, "application/json", level.body, { etag });
    }
  });
  const listen = (port: number): Promise<unknown> => once(server.listen(port, "127.0.0.1"), "listening");
  await listen(flags.port ?? USUAL_PORT).catch((error) => {
    if (flags.port === undefined) return listen(0);
    throw new UsageError(`Cannot listen on port ${flags.port} (${error.code}). Choose another, or 0 for a free one.`);
  });
  print(`http://127.0.0.1:${(server.address() as AddressInfo).port}/\n`);
  warn("Open that address in a browser. Ctrl-C stops the server.");
}

export async function runPlay(file: string | undefined, flags: PlayFlags): Promise<void> {
  const watcher = new Watcher();
  try {
    await serve(file, flags, watcher);
  } catch (error) {
    // An open watcher would keep the command from ending.
    await watcher.close();
    throw error;
  }
}
