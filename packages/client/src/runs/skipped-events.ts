import type { Entry, RunEvent, RunState } from "@awf/core";
import { untakenEvents } from "@awf/core/internal";

/** An event that the run accepted, but that its code never received. */
export interface SkippedEvent extends Pick<RunEvent, "id" | "name" | "at"> {
  /** Why the event was skipped. */
  readonly why: string;
}

/** Oldest first. */
export function skippedEventsOf(entries: readonly Entry[], state: RunState): SkippedEvent[] {
  const reasons = new Map(
    untakenEvents(state).map(({ id }) => [id, "the run ended without waiting for it"]),
  );
  for (const entry of entries) {
    if (entry.type === "log" && entry.skipped) reasons.set(entry.skipped.event, entry.skipped.why);
  }
  return entries.flatMap((entry) => {
    if (entry.type !== "event") return [];
    const { id, name, at } = entry.event;
    const why = reasons.get(id);
    return why === undefined ? [] : { id, name, at, why };
  });
}
