import type { Command } from "./commands.ts";
import type { Entry } from "./entries.ts";
import { type Refusal, refuse } from "./refusal.ts";
import { abandon } from "./rules/abandon.ts";
import { reply, result, send } from "./rules/agent-calls.ts";
import { assume } from "./rules/assumptions.ts";
import { changeCheck, endCheck, startCheck } from "./rules/checks.ts";
import { Draft } from "./rules/draft.ts";
import { cancel, endAttempt, markInterrupted } from "./rules/end-attempt.ts";
import { acknowledge, emit, openBatch, race } from "./rules/events.ts";
import { holderReply, holderSend } from "./rules/holder-calls.ts";
import { failWake, noteChangedFiles } from "./rules/holds.ts";
import { closeAgent, connect, openAgent, release } from "./rules/members.ts";
import { showMessages, typeLine } from "./rules/operator-lines.ts";
import { ask, askParticipant, endAsk } from "./rules/own-questions.ts";
import { expireDue, withdraw } from "./rules/questions.ts";
import { postToParticipant, request, withdrawRequest } from "./rules/requests.ts";
import { requestRetry } from "./rules/retries.ts";
import { rewind, rewindItems } from "./rules/rewinds.ts";
import { allow } from "./rules/routes.ts";
import { closeChild, endCall, endStage } from "./rules/sections.ts";
import { startAttempt } from "./rules/start-attempt.ts";
import { asSubmitted, create, submit } from "./rules/submission.ts";
import { endOperation, endTurn, giveUpReplies, startOperation, startTurn } from "./rules/turns.ts";
import { upgrade } from "./rules/upgrades.ts";
import type { RunState } from "./state.ts";

export interface Decision {
  /**
   * Record these even if there is a refusal. For example, a late reply records the timeout that
   * came first.
   */
  readonly entries: readonly Entry[];
  /** The state with the entries applied. */
  readonly state: RunState;
  readonly refusal?: Refusal;
}

/** Every rule of a run, as one pure function. */
export function decide(state: RunState, command: Command, now: number): Decision {
  const draft = new Draft(state, now);
  const refusal = fence(state, command) ?? runRule(draft, command);
  return { entries: draft.entries, state: draft.state, refusal };
}

function fence(state: RunState, command: Command): Refusal | undefined {
  if (!("attempt" in command)) return undefined;
  if (command.attempt === state.attempt && !state.ending) return undefined;
  return refuse(
    "superseded",
    `Attempt ${command.attempt} of ${state.ref} is over in the record, so it may write no more.`,
  );
}

function runRule(draft: Draft, command: Command): Refusal | undefined {
  switch (command.type) {
    case "start-attempt":
      return startAttempt(draft, asSubmitted(draft.state, command));
    case "create":
      return create(draft, command);
    case "submit":
      return submit(draft, command);
    case "end-attempt":
      return endAttempt(draft, command);
    case "mark-interrupted":
      return markInterrupted(draft, command);
    case "cancel":
      return cancel(draft);
    case "request-retry":
      return requestRetry(draft, command);
    case "end-stage":
      return endStage(draft, command);
    case "close-child":
      return closeChild(draft, command);
    case "end-call":
      return endCall(draft, command);
    case "open-agent":
      return openAgent(draft, command);
    case "close-agent":
      return closeAgent(draft, command);
    case "connect":
      return connect(draft, command);
    case "release":
      return release(draft, command);
    case "allow":
      return allow(draft, command);
    case "start-operation":
      return startOperation(draft, command);
    case "start-turn":
      return startTurn(draft, command);
    case "end-turn":
      return endTurn(draft, command);
    case "change-check":
      return changeCheck(draft, command);
    case "start-check":
      return startCheck(draft, command);
    case "end-check":
      return endCheck(draft, command);
    case "give-up-replies":
      return giveUpReplies(draft, command);
    case "end-operation":
      return endOperation(draft, command);
    case "ask":
      return ask(draft, command);
    case "end-ask":
      return endAsk(draft, command);
    case "ask-participant":
      return askParticipant(draft, command);
    case "withdraw":
      return withdraw(draft, command);
    case "assume":
      return expireDue(draft) ?? assume(draft, command);
    case "rewound": {
      const { type: _type, attempt: _attempt, ...planned } = command;
      return rewind(draft, planned);
    }
    case "rewind-items":
      return rewindItems(draft, command);
    case "word":
      return typeLine(draft, command);
    case "show":
      return showMessages(draft, command);
    case "result":
      return result(draft, command);
    case "expire-due":
      return expireDue(draft);
    case "send":
      return expireDue(draft) ?? send(draft, command);
    case "reply":
      return expireDue(draft) ?? reply(draft, command);
    case "holder-send":
      return expireDue(draft) ?? holderSend(draft, command);
    case "holder-reply":
      return expireDue(draft) ?? holderReply(draft, command);
    case "emit":
      return emit(draft, command);
    case "upgrade":
      return upgrade(draft, command);
    case "files-changed":
      return noteChangedFiles(draft, command);
    case "fail-wake":
      return failWake(draft, command);
    case "abandon":
      return abandon(draft, command);
    case "race":
      return race(draft, command);
    case "open-batch":
      return openBatch(draft, command);
    case "acknowledge":
      return acknowledge(draft);
    case "post":
      return postToParticipant(draft, command);
    case "request":
      return request(draft, command);
    case "withdraw-request":
      return withdrawRequest(draft, command);
    default: {
      const { attempt: _attempt, ...fact } = command;
      return draft.add(fact);
    }
  }
}
