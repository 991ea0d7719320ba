// The page's words for the status of a run, an item, an agent and a turn.

import type {
  AgentDescription,
  CheckRun,
  ItemDescription,
  NextStep,
  RunDescription,
  TurnSummary,
} from "@awf/client";
import { costOrTokens, failedItemsText } from "@awf/client/internal/figures";
import { count, timeText, type Usage } from "../format.ts";
import { isLive } from "../is-live.ts";

/** The text of a badge. `look` names the status whose colour the badge takes. */
export interface StatusBadge {
  readonly look: "running" | "parked" | "completed" | "failed" | "idle";
  readonly text: string;
}

const ENDINGS: Partial<Record<RunDescription["outcome"], string>> = {
  failed: "Failed",
  "timed-out": "Timed out",
  stopped: "Stopped",
  interrupted: "Interrupted",
  cancelled: "Cancelled",
};

export function troubleOf(run: RunDescription): { title: string; why?: string } | undefined {
  const { held, reason, items, givenUp } = run;
  if (held) return { title: `Held (${held.code})`, why: held.why };
  if (givenUp) return { title: "Given up", why: "Three wakes in a row failed." };
  const ended = ENDINGS[run.outcome];
  const ending = run.attempts.at(-1)?.ending;
  const stage = ending && "stage" in ending ? ending.stage : undefined;
  if (ended) return { title: stage ? `${ended} in stage ${stage}` : ended, why: reason };
  const failed = items.filter(({ status }) => status === "failed").length;
  if (failed > 0) return { title: failedItemsText(failed, items.length) };
  const needsStart = run.next.some(({ action }) => action === "continue");
  return needsStart ? { title: "It does not go on by itself", why: reason } : undefined;
}

/**
 * Whether to offer Retry. The button cannot pass flags, so a run that needs them gets no button.
 */
export function canRetry(next: readonly NextStep[]): boolean {
  if (next.some(({ needsFlags }) => needsFlags)) return false;
  return next.some(({ action }) => ["retry", "continue", "upgrade", "wake"].includes(action));
}

export function itemBadge({ status, onto }: ItemDescription): StatusBadge {
  if (status === "done") return { look: "completed", text: onto ? "landed" : "done" };
  if (status === "cancelled") return { look: "idle", text: "unfinished" };
  return { look: status === "waiting" ? "parked" : status, text: status };
}

type RunFacts = Pick<RunDescription, "outcome" | "held" | "questions">;

/** `state` is just "stopped" once the run has no process, so this looks at the agent's work too. */
export function agentBadge(
  { key, state, limit, operations }: AgentDescription,
  lastTurn: TurnSummary | undefined,
  run: RunFacts,
): StatusBadge {
  const question = run.questions.find(({ from }) => from === key);
  if (question) return { look: "parked", text: `waits for ${question.to}` };
  const operation = operations.at(-1);
  if (!operation) return { look: "idle", text: "not started" };
  if (operation.outcome) return outcomeBadge(operation.outcome);
  const live = isLive(run.outcome);
  if (limit && live)
    return { look: "parked", text: `waits for a usage limit until ${timeText(limit.until)}` };
  if (state === "awaiting") return { look: "parked", text: "waits for a reply" };
  if (lastTurn?.ending === "failed")
    return live && !run.held
      ? { look: "parked", text: "waits to retry" }
      : { look: "failed", text: "failed" };
  if (state === "working") return { look: "running", text: "working" };
  return live ? { look: "parked", text: "waits" } : { look: "idle", text: "unfinished" };
}

export function turnBadge({ ending, checked, outcome }: TurnSummary): StatusBadge {
  if (!ending) return { look: "running", text: "running" };
  if (checked && checked !== "passed") return checkBadge(checked, "check ");
  if (outcome) return outcomeBadge(outcome);
  if (ending === "completed") return { look: "idle", text: "ended" };
  return { look: ending === "interrupted" ? "idle" : "failed", text: ending.replace("-", " ") };
}

function outcomeBadge(outcome: NonNullable<TurnSummary["outcome"]>): StatusBadge {
  if (outcome === "answered" || outcome === "done") return { look: "completed", text: "done" };
  if (outcome === "cancelled") return { look: "idle", text: "cancelled" };
  const why = {
    failed: "",
    blocked: ": blocked",
    unanswered: ": no result",
    "timed-out": ": timed out",
  };
  return { look: "failed", text: `failed${why[outcome]}` };
}

export function checkBadge(result: CheckRun["result"], prefix = ""): StatusBadge {
  if (result === "unchanged") return { look: "failed", text: "no file changed" };
  const text = prefix + (result === "broken" ? "could not run" : result);
  return { look: result === "passed" ? "completed" : "failed", text };
}

/** Why each kind of turn is started. */
export const TURN_KINDS: Readonly<Record<TurnSummary["kind"], string>> = {
  first: "start",
  resumed: "going on",
  nudge: "asked for its result",
  reminder: "reminded to answer",
  "sent-on": "sent on by a hook",
  recovery: "after an interruption",
  fix: "sent back by the check",
};

/** The cost, or the tokens where the harness reports no cost. */
export function costText(usage: Usage | undefined): string {
  return (usage && costOrTokens(usage, count)) ?? "–";
}
