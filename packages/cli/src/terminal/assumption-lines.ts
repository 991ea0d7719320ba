import type { AssumptionEnd } from "@awf/core/internal";
import { headline, quoted } from "./quoting.ts";

const ENDS: Record<AssumptionEnd["kind"], readonly [mark: string, words: string]> = {
  confirmed: ["✓", "is confirmed"],
  stands: ["✓", "stands, because the time to answer has passed"],
  overruled: ["!", "is overruled, so the work that rests on it is done again"],
  lapsed: ["✗", "can no longer be confirmed"],
  withdrawn: ["·", "is withdrawn"],
};

export function assumptionMark(status: AssumptionEnd["kind"] | "open"): string {
  return status === "open" ? "●" : ENDS[status][0];
}

/** `subject` is the agent, with its run where the reader sees several. */
export function assumedLines(subject: string, id: string, assume: string): string[] {
  return [...headline(`● ${subject} goes on with its assumption (${id}):`), ...quoted(assume)];
}

export function assumptionEndLines(
  subject: string,
  outcome: AssumptionEnd["kind"],
  savedAt: string | undefined,
): string[] {
  const [mark, words] = ENDS[outcome];
  const saved = outcome === "overruled" && savedAt !== undefined;
  return [...headline(`${mark} ${subject} ${words}`), ...(saved ? [`  old work: ${savedAt}`] : [])];
}
