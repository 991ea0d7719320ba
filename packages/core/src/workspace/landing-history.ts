import type { Entry } from "../entries.ts";
import { isLandingEntry } from "./landings.ts";

/** One `wf.land`. A landing that a retry does again has a span for each time. */
export interface LandingSpan {
  /** The worktree's key. */
  readonly worktree: string;
  readonly onto: string;
  readonly startedAt: number;
  readonly endedAt?: number;
  /** How many problems were handed to the `fixWith` agent. */
  readonly fixes: number;
  /** Absent until it has a result. */
  readonly landed?: boolean;
  readonly commit?: string;
  /** Why it did not land. */
  readonly reason?: string;
}

/** A run's landings, in order of start. */
export function landingSpans(entries: readonly Entry[]): LandingSpan[] {
  const spans: LandingSpan[] = [];
  for (const entry of entries) {
    if (!isLandingEntry(entry)) continue;
    const { worktree, onto, at } = entry;
    if (entry.type === "landing-started") spans.push({ worktree, onto, startedAt: at, fixes: 0 });
    // Match by worktree, since an upgrade may change the step's id. A worktree has one landing at a
    // time.
    const place = spans.findLastIndex((it) => it.worktree === worktree && it.onto === onto);
    const span = spans[place];
    if (!span) continue;
    if (entry.type === "landing-blocked") spans[place] = { ...span, fixes: span.fixes + 1 };
    if (entry.type === "landing-ended") {
      const result = entry.landed ? { commit: entry.commit } : { reason: entry.reason };
      spans[place] = { ...span, endedAt: at, landed: entry.landed, ...result };
    }
  }
  return spans;
}
