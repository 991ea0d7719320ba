import type { CommandOf } from "../commands.ts";
import { owedBy, queuedFor } from "../queries/messages.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { settledOutcome, uncheckedResult } from "../workspace/outcome.ts";
import type { Draft } from "./draft.ts";
import { giveUpInbox } from "./members.ts";
import { expire } from "./questions.ts";

export function startOperation(
  draft: Draft,
  { agent: key, label, stage, task }: CommandOf<"start-operation">,
): Refusal | undefined {
  const agent = draft.state.agents.get(key);
  if (!agent || agent.stopped !== undefined || agent.operation) {
    return refuse("not-yet", `${key} cannot start an operation now.`);
  }
  const first = queuedFor(agent)[0];
  if (!task && !first) return refuse("not-yet", `${key} has no message to read.`);
  return draft.add({
    type: "operation-started",
    agent: key,
    operation: `${key}#${agent.operations + 1}`,
    label,
    stage,
    task,
    cause: task || !first ? undefined : { message: { from: first.from } },
  });
}

/**
 * Starts a turn, whose prompt carries every unread message. Between turns, nothing else delivers a
 * message.
 */
export function startTurn(draft: Draft, command: CommandOf<"start-turn">): Refusal | undefined {
  const { agent: key, kind, session, worktree } = command;
  const agent = draft.state.agents.get(key);
  if (!agent?.operation || agent.stopped !== undefined || agent.turn !== undefined) {
    return refuse("not-yet", `${key} cannot start a turn now.`);
  }
  const { check } = agent.operation;
  // A turn could change the files while they are being checked, or after the check has settled the
  // outcome.
  if (check && (check.running || settledOutcome(agent.operation)))
    return refuse("not-yet", `${key} cannot start a turn: its check decides what comes next.`);
  const turn = `${key}:${agent.turns + 1}`;
  const carries = agent.inbox.map(({ id }) => id);
  return draft.add({ type: "turn-started", agent: key, turn, kind, session, carries, worktree });
}

export function endTurn(draft: Draft, command: CommandOf<"end-turn">): Refusal | undefined {
  const { agent: key, ending, reason, heard, cut, pausedMs, usage, session } = command;
  const { taught, compacted } = command;
  const agent = draft.state.agents.get(key);
  if (agent?.turn === undefined) return refuse("not-yet", `${key} is not in a turn.`);
  const { turn, stopped } = agent;
  draft.add({
    type: "turn-ended",
    agent: key,
    turn,
    ending,
    reason,
    heard,
    cut,
    pausedMs,
    taught,
    compacted,
    usage,
    session,
  });
  if (stopped !== undefined) giveUpInbox(draft, key, `${key} was closed (${stopped})`, false);
  return undefined;
}

export function giveUpReplies(draft: Draft, { agent }: CommandOf<"give-up-replies">): undefined {
  const ignored = owedBy(draft.state, agent).filter(({ reminded }) => reminded);
  expire(draft, ignored, "no-answer", `${agent} ended its turn without replying`);
}

export function endOperation(
  draft: Draft,
  command: CommandOf<"end-operation">,
): Refusal | undefined {
  const { agent: key, outcome, withdraw, withScope, keepsAssumed } = command;
  const agent = draft.state.agents.get(key);
  if (!agent?.operation || agent.turn !== undefined) {
    return refuse("not-yet", `${key} has no operation to end.`);
  }
  const { operation } = agent;
  if (outcome.kind === "answered" && operation.check && !operation.check.passed)
    return refuse("not-yet", `${key} has no result that has passed its check.`);
  const why = "reason" in outcome ? ` (${outcome.kind}: ${outcome.reason})` : "";
  expire(draft, owedBy(draft.state, key), "no-answer", `${key}'s turn ended with no reply${why}`);

  // Keep a question to a participant open, since a person may be writing the answer. The answer
  // will start a new turn.
  const asked = agent.waits
    .flatMap(({ question }) => draft.state.questions.get(question) ?? [])
    .filter(({ participant }) => participant === undefined || withdraw !== undefined)
    .filter(({ assumed }) => !(assumed && keepsAssumed));
  const reason = withdraw ?? (outcome.kind === "timed-out" ? "timeout" : "dropped");
  expire(draft, asked, reason, `${key} stopped waiting${why}`);
  return draft.add({
    type: "operation-ended",
    agent: key,
    operation: operation.id,
    outcome,
    withScope,
    unchecked: uncheckedResult(operation),
  });
}
