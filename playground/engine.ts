import type { LevelDocument, Route, SolveResult, State } from "latchpath";
import { useEffect, useState } from "preact/hooks";
import type { Answer, Question } from "./worker.js";

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
let questions = 0;

/** The worker's answer about this very document and state, or nothing while it is still at work. */
export function useAnswer(document: LevelDocument, state?: State): Partial<Answer> {
  const [last, setLast] = useState<{ document: LevelDocument; state?: State; answer: Answer }>();
  useEffect(() => {
    const id = ++questions;
    const listen = ({ data: answer }: MessageEvent<Answer>): void => {
      if (answer.id === id) setLast({ document, state, answer });
    };
    worker.addEventListener("message", listen);
    worker.postMessage({ id, document, state } satisfies Question);
    return () => worker.removeEventListener("message", listen);
  }, [document, state]);
  return last?.document === document && last.state === state ? last.answer : {};
}

export function bestRouteOf(result: SolveResult | undefined): Route | undefined {
  return result?.status === "solved" ? result : result?.status === "limit" ? result.best : undefined;
}
