import type { CommandOf } from "../commands.ts";
import type { Ending } from "../entries.ts";
import { holdOf, isOpen, isSuspension, statusOf } from "../queries/run.ts";
import { canComplete, stageOfRun } from "../queries/sections.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { PROCESS_DIED } from "../views/signs-of-life.ts";
import type { Draft } from "./draft.ts";
import { withHold } from "./holds.ts";
import { giveUpInbox } from "./members.ts";
import { withdrawAsked } from "./own-questions.ts";
import { expireRequests } from "./requests.ts";
import { closeRoutes } from "./routes.ts";

const CANCELLED: Ending = { outcome: "cancelled", reason: "cancelled by `awf cancel`" };

export function endAttempt(
  draft: Draft,
  command: Omit<CommandOf<"end-attempt">, "type">,
): Refusal | undefined {
  const { ending, position, blamed, thrownAt, files, died, restarted } = command;
  const { outcome } = ending;
  if (position !== undefined && position !== draft.state.position)
    return refuse("not-yet", "Input has arrived.");
  if (outcome === "completed" && !canComplete(draft.state)) {
    return refuse("not-yet", "Messages or questions are still under way.");
  }
  if (outcome === "failed" && draft.state.retries)
    return refuse("not-yet", "A retry is pending, which may take the cause away.");
  withdrawAsked(draft);
  if (!isSuspension(ending)) {
    const reason = `the run ended (${outcome})`;
    const expiry = outcome === "cancelled" ? "cancelled" : "attempt-ended";
    closeRoutes(draft, draft.state.routes.values(), expiry, reason, true);
    expireRequests(draft, draft.state.requests.keys(), expiry, reason);
    for (const agent of draft.state.agents.keys()) {
      giveUpInbox(draft, agent, reason, outcome !== "completed");
    }
  }
  const { attempt } = draft.state;
  const recorded = withHold(draft, ending);
  return draft.add({
    type: "attempt-ended",
    attempt,
    ending: recorded,
    blamed,
    thrownAt,
    died,
    restarted,
    files: holdOf({ ending: recorded }) && files,
  });
}

export function markInterrupted(
  draft: Draft,
  { of, files, aliveAt }: CommandOf<"mark-interrupted">,
): undefined {
  const { attempt, ending, cancelRequested } = draft.state;
  if (attempt !== of || ending) return;
  const stage = stageOfRun(draft.state);
  const interrupted = { outcome: "interrupted", reason: PROCESS_DIED, stage } as const;
  const died = aliveAt === undefined ? {} : { aliveAt };
  endAttempt(draft, { ending: cancelRequested ? CANCELLED : interrupted, files, died });
}

/** Asks a live attempt to end itself. A run with no process is ended at once. */
export function cancel(draft: Draft): Refusal | undefined {
  const { state } = draft;
  if (!isOpen(state)) {
    return refuse("ended", `${state.ref} has already ended (${statusOf(state)}).`);
  }
  if (state.ending) return endAttempt(draft, { ending: CANCELLED });
  return state.cancelRequested ? undefined : draft.add({ type: "cancel-requested" });
}
