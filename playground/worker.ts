/** Solves and checks away from the page. A question cancels the one before it of the same kind. */
import {
  type CheckResult,
  checkAsync,
  createLevel,
  type LevelDocument,
  type SolveResult,
  type State,
  solveAsync,
} from "latchpath";

export interface Question {
  id: number;
  document: LevelDocument;
  /** Asks only for the best route from here. */
  state?: State;
}

export interface Answer {
  id: number;
  solved?: SolveResult;
  checked?: CheckResult;
  error?: string;
}

const limits = { ms: 5000, memoryMb: 512 };
const running = new Map<boolean, AbortController>();

self.onmessage = async ({ data: { id, document, state } }: MessageEvent<Question>): Promise<void> => {
  const controller = new AbortController();
  const { signal } = controller;
  running.get(state === undefined)?.abort();
  running.set(state === undefined, controller);
  const send = (answer: Omit<Answer, "id">): void => {
    if (!signal.aborted) self.postMessage({ id, ...answer });
  };
  try {
    const level = createLevel(document);
    const solved = await solveAsync(level, { state, limits }, { signal });
    send({ solved });
    if (state === undefined) send({ solved, checked: await checkAsync(level, { limits }, { signal }) });
  } catch (error) {
    send({ error: (error as Error).message });
  }
};
