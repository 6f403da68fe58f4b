/** The process in which levels are checked, one at a time. */

import type { CheckProgress } from "../check/types.js";
import { type Checked, checkFile, type Job } from "./check-file.js";

export type Order = Job | "stop";
export type Reply = { progress: CheckProgress } | { checked: Checked };

const stop = new AbortController();
const reply = (message: Reply): unknown => process.send?.(message);

// A terminal sends Ctrl-C to the workers too.
process.on("SIGINT", () => stop.abort());
process.on("disconnect", () => process.exit());
process.on("message", async (order: Order) => {
  if (order === "stop") stop.abort();
  else reply({ checked: await checkFile(order, stop.signal, (progress) => reply({ progress })) });
});
