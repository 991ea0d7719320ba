import type { RequestEnd } from "../entries.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { QuestionEnd, RunState } from "../state.ts";
import { commandOn } from "./command-on.ts";

/** Refuses a reply to a question or a request that is not open. `open` has the ids of those that are. */
export function notOpenRefusal(state: RunState, cause: string, open: readonly string[]): Refusal {
  const next =
    open.length > 0
      ? `Still open: ${open.join(", ")}.`
      : `See what is open with \`${commandOn(state, ["inbox", state.ref, "--open"])}\`.`;
  return refuse("expired", `${cause} ${next}`);
}

/** Says what became of `subject`, such as "Question 1.2". */
export function describeEnd(
  subject: string,
  end: QuestionEnd | (RequestEnd & { readonly by: string }),
): string {
  if (end.kind === "expired") return `${subject} is closed: ${end.detail}.`;
  const via = end.via ? ` (via ${end.via})` : "";
  return `${subject} was already answered by ${end.author ?? end.by}${via}.`;
}
