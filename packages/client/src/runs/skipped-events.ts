import type { Entry, RunEvent, RunState } from "@awf/core";

/** An event that the run accepted, and that its code never got. */
export interface SkippedEvent extends Pick<RunEvent, "id" | "name" | "at"> {
  readonly why: string;
}

/** Oldest first. A run that failed or stopped may yet take what is left in its mailbox. */
export function skippedEventsOf(entries: readonly Entry[], state: RunState): SkippedEvent[] {
  const outcome = state.ending?.outcome;
  const isOver = outcome === "completed" || outcome === "cancelled";
  const reasons = new Map<string, string>();
  // The event that created the run reached the code as `wf.started`.
  const untaken = state.mailbox.filter(({ id }) => isOver && id !== state.startedBy?.id);
  for (const { id } of untaken) reasons.set(id, "the run ended without waiting for it");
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
