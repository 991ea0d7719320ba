import type { RunSummary } from "../contracts/store.ts";
import { hasFailed, reasonOf } from "../queries/failure.ts";
import { holdOf, isGivenUp, parks, statusOf, wakeTimeOf } from "../queries/run.ts";
import type { RunState } from "../state.ts";
import { earliest } from "../values/duration.ts";

/** Whether the run is held or has an open question, which is what `only: "needs-you"` keeps. */
export function needsYou({ held, openQuestions }: RunSummary): boolean {
  return held !== undefined || openQuestions > 0;
}

/** Sorts the most recently active run first. */
export function byActivity(a: RunSummary, b: RunSummary): number {
  return b.updatedAt - a.updatedAt;
}

export function summaryOf(state: RunState): RunSummary {
  const questions = [...state.questions.values()];
  const wakeAt = wakeTimeOf(state);
  return {
    ref: state.ref,
    status: statusOf(state),
    attempt: state.attempt,
    createdAt: state.createdAt,
    updatedAt: state.updatedAt,
    hasParticipant: state.participants.size > 0,
    rehearsal: state.start?.launch.rehearse === undefined ? undefined : true,
    remote: state.start?.launch.remote && true,
    parks: parks(state) || undefined,
    openQuestions:
      questions.filter(({ participant }) => participant !== undefined).length + state.requests.size,
    openRequests: state.requests.size || undefined,
    wakeAt,
    answered: wakeAt === undefined ? undefined : state.answered,
    givenUp: isGivenUp(state) || undefined,
    held: holdOf(state),
    dueAt: earliest(wakeAt, ...questions.map(({ timeoutAt }) => timeoutAt)),
    process: state.start?.process,
    failed: hasFailed(state) || undefined,
    reason: reasonOf(state),
    hasWorktrees: state.worktrees.size > 0 || undefined,
    usage: state.usage,
  };
}
