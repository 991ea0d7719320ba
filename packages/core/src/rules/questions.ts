import type { Assumption, AssumptionEnd } from "../assumptions/assumption.ts";
import type { CommandOf } from "../commands.ts";
import type { ExpiryReason } from "../entries.ts";
import type { OpenQuestion, RunState } from "../state.ts";
import type { Draft } from "./draft.ts";

/** `detail` finishes the sentence "No answer: …". */
export function expire(
  draft: Draft,
  questions: Iterable<OpenQuestion>,
  reason: ExpiryReason,
  detail: string,
): undefined {
  for (const question of [...questions]) {
    const { id, from, to, participant, until = Infinity, timeoutAt = Infinity } = question;
    // A parked run learns only when it wakes that the scope around a question has timed out.
    const late = isPastItsTime(draft.state, question, draft.now);
    draft.add({
      type: "question-expired",
      id,
      from,
      to,
      participant,
      reason: late ? "timeout" : reason,
      detail,
    });
    const assumption = draft.state.assumptions?.find((it) => it.id === id);
    // The assumption stands if the route's timeout has passed, unless the scope timed out first.
    const stands = timeoutAt <= draft.now && timeoutAt <= until;
    if (assumption)
      endAssumption(draft, assumption, stands ? { kind: "stands" } : { kind: "lapsed", detail });
  }
}

export function endAssumption(
  draft: Draft,
  { id, participant, ref }: Assumption,
  end: AssumptionEnd,
): undefined {
  return draft.add({ type: "assumption-ended", id, participant, ref, end });
}

/**
 * Expires the questions whose timeout has passed. This runs before every message, so all processes
 * agree on whether a reply or its timeout came first.
 */
export function expireDue(draft: Draft): undefined {
  const due = [...draft.state.questions.values()].filter(
    ({ timeoutAt }) => timeoutAt !== undefined && timeoutAt <= draft.now,
  );
  expire(draft, due, "timeout", "its time ran out");
}

export function withdraw(
  draft: Draft,
  { question, reason, detail }: CommandOf<"withdraw">,
): undefined {
  const open = draft.state.questions.get(question);
  expire(draft, open ? [open] : [], reason, detail);
}

/** Whether the question's time is up, for any reason but the run's own deadline. */
export function isPastItsTime(
  { start }: RunState,
  { until = Infinity }: OpenQuestion,
  now: number,
): boolean {
  return until <= now && until !== start?.deadline;
}
