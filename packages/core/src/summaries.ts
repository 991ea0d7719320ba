import type { RunSummary } from "./store.ts";

/** Whether the run is held or has an open question, which is what `only: "needs-you"` keeps. */
export function needsYou({ held, openQuestions }: RunSummary): boolean {
  return held !== undefined || openQuestions > 0;
}

/** Sorts the most recently active run first. */
export function byActivity(a: RunSummary, b: RunSummary): number {
  return b.updatedAt - a.updatedAt;
}
