import type { RunDescription } from "@awf/client";
import type { Story } from "../timeline/story.ts";

/** Marks the events that the run skipped, and the messages that lie unread behind a question. */
export function withFates(
  story: Story,
  { skippedEvents, unreadMessages }: Pick<RunDescription, "skippedEvents" | "unreadMessages">,
): Story {
  const fates = new Map<string, string>();
  for (const { id, why } of skippedEvents) fates.set(`event ${id}`, `Skipped: ${why}`);
  for (const { id, to } of unreadMessages)
    fates.set(id, `Unread: ${to} reads it once its open question is answered.`);
  const marks = story.marks.map((mark) =>
    mark.kind === "message" && fates.has(mark.id) ? { ...mark, fate: fates.get(mark.id) } : mark,
  );
  return { ...story, marks };
}
