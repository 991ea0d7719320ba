import type { Letter } from "../state.ts";
import type { Draft } from "./draft.ts";

/** Records that `letters` were not delivered. A letter that `keeps` accepts waits for a later attempt. */
export function markUndelivered(
  draft: Draft,
  letters: readonly Letter[],
  reason: string,
  keeps: (letter: Letter) => boolean = () => false,
): undefined {
  for (const letter of letters) {
    const { id, from, to, participant, text } = letter;
    const kept = keeps(letter);
    if (kept && letter.kept && letter.state === "held") continue;
    draft.add({ type: "undelivered", id, from, to, participant, text, reason, kept });
  }
}
