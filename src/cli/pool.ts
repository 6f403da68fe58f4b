/** Checks levels, each in a worker. */

import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import type { CheckProgress } from "../check/types.js";
import { type Checked, checkFile, type Job } from "./check-file.js";
import { describeProgress, progressBar, StatusLine } from "./screen.js";
import { Worker } from "./worker.js";

/** Starting more workers takes longer than this many small levels do. */
const FEW_FILES = 3;
/** A check that ends within this time prints its verdict with the rest. */
const PROMPT_MS = 100;

type Listener = (progress: CheckProgress) => void;

/** Hands jobs to the workers in the order in which they come. */
class Pool {
  private readonly workers: Worker[];
  private readonly idle: Worker[];
  private readonly waiting: ((worker: Worker) => void)[] = [];

  constructor(count: number, stop: AbortSignal) {
    setMaxListeners(count + 1, stop);
    this.workers = Array.from({ length: count }, () => new Worker(stop));
    this.idle = [...this.workers];
  }

  async check(job: Job, onProgress: Listener): Promise<Checked> {
    const worker = this.idle.pop() ?? (await new Promise<Worker>((take) => this.waiting.push(take)));
    const checked = await worker.check(job, onProgress);
    const next = this.waiting.shift();
    if (next === undefined) this.idle.push(worker);
    else next(worker);
    return checked;
  }

  close(): void {
    this.waiting.length = 0;
    for (const worker of this.workers) worker.close();
  }
}

/** Standard input, and a pipe as from the shell's <(...), are open in this process alone. */
function readsStream({ file, flags }: Job): boolean {
  return [file, flags.mapping].some((path) => path !== undefined && (path === "-" || /^\/(dev|proc)\//.test(path)));
}

/** Calls `onChecked` in the order of the jobs. Where they run one by one, `onVerdict` hears of one that goes on after its verdict. */
export async function runJobs(
  jobs: Job[],
  most: number | undefined,
  stop: AbortSignal,
  onChecked: (checked: Checked, index: number) => void,
  onVerdict: (job: Job, status: CheckProgress["status"]) => void,
): Promise<void> {
  const status = new StatusLine();
  const count = Math.min(most ?? (jobs.length <= FEW_FILES ? 1 : availableParallelism()), jobs.length);
  const pool = new Pool(count, stop);
  const listenerOf = (job: Job, index: number): Listener => {
    let isTold = false;
    return (progress) => {
      if (count > 1) return;
      if (!isTold && progress.status !== "limit" && progress.ms > PROMPT_MS) {
        isTold = true;
        status.clear();
        onVerdict(job, progress.status);
      }
      status.update(() => `${jobs.length > 1 ? `${index + 1} of ${jobs.length}, ` : ""}${describeProgress(progress)}`);
    };
  };
  try {
    const started = jobs.map((job, index) => (readsStream(job) ? undefined : pool.check(job, listenerOf(job, index))));
    for (const [index, job] of jobs.entries()) {
      const checked = (await started[index]) ?? (await checkFile(job, stop, listenerOf(job, index)));
      started[index] = undefined;
      status.clear();
      onChecked(checked, index);
      status.update(() => progressBar(index + 1, jobs.length));
    }
  } finally {
    status.clear();
    pool.close();
  }
}
