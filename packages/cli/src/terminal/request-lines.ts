import type { EntryOf, OpenRequest, RunState } from "@awf/core";
import { answerLine } from "./message-lines.ts";
import { headline, quoted } from "./quoting.ts";

/** The command that answers a request. `place` is the flags with which it finds the run. */
export function requestHint(
  ref: string,
  { id, participant }: Pick<OpenRequest, "id" | "participant">,
  place: readonly string[],
): string {
  return answerLine(ref, { id, from: participant }, place);
}

/**
 * Announces a request once. Its text is printed by the post before it, as is each later revision's.
 */
export function requestLines(
  entry: EntryOf<"request">,
  { state, place }: { readonly state: RunState; readonly place: readonly string[] },
): string[] {
  if (entry.revision > 1) return [];
  const isOpen = state.requests.get(entry.participant)?.id === entry.id;
  return [
    `● the workflow waits for a reply from ${entry.participant} (${entry.id})`,
    ...(isOpen ? [requestHint(state.ref, entry, place)] : []),
  ];
}

export function requestEndLines({ id, participant, end }: EntryOf<"request-ended">): string[] {
  if (end.kind === "expired")
    return headline(`! the request ${id} to ${participant} closed unanswered: ${end.detail}`);
  const sender = end.author === undefined ? participant : `${participant} (${end.author})`;
  return [...headline(`● ${sender} answers the workflow (${id}):`), ...quoted(end.text)];
}
