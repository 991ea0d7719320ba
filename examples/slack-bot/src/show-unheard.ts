import type { Details } from "./look-up.ts";
import { isFromThread, say, type Thread } from "./thread.ts";

/** Says, once each, what was written to the run and has not reached its reader. */
export function showUnheard(thread: Thread, details: Details): void {
  showUnread(thread, details);
  showSkipped(thread, details);
}

function showUnread(thread: Thread, { unreadMessages }: Details): void {
  for (const { id, from, to, text, behind } of unreadMessages) {
    if (from !== thread.participant || to !== thread.agent) continue;
    const why = `${to} reads this only with the answer to question ${behind}.`;
    sayOnce(thread, id, "Not read yet", `${why}\n\n${text}`);
  }
}

function showSkipped(thread: Thread, { skippedEvents }: Details): void {
  const replyEvent = thread.agent === undefined && `${thread.participant}:reply`;
  for (const { id, name, why } of skippedEvents) {
    if (name !== replyEvent && !isFromThread(thread, id)) continue;
    sayOnce(
      thread,
      id,
      "Skipped",
      `The workflow never got a reply from ${thread.participant}: ${why}`,
    );
  }
}

function sayOnce(thread: Thread, id: string, heading: string, text: string): void {
  if (thread.told?.includes(id)) return;
  thread.told = [...(thread.told ?? []), id];
  say(thread, heading, text);
}
