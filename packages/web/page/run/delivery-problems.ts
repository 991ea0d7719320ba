import type { RunDescription } from "@awf/client";
import type { TimelineData } from "../timeline/timeline-data.ts";

/** Marks the events that the run skipped, and the messages that lie unread behind a question. */
export function withDeliveryProblems(
  timeline: TimelineData,
  { skippedEvents, unreadMessages }: Pick<RunDescription, "skippedEvents" | "unreadMessages">,
): TimelineData {
  const problems = new Map<string, string>();
  for (const { id, why } of skippedEvents) problems.set(`event ${id}`, `Skipped: ${why}`);
  for (const { id, to } of unreadMessages)
    problems.set(id, `Unread: ${to} reads it once its open question is answered.`);
  const marks = timeline.marks.map((mark) =>
    mark.kind === "message" && problems.has(mark.id)
      ? { ...mark, deliveryProblem: problems.get(mark.id) }
      : mark,
  );
  return { ...timeline, marks };
}
