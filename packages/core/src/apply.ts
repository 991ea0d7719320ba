import type { Entry } from "./entries.ts";
import { AwfError } from "./errors.ts";
import { type RunState, routeKey, withFormerNames } from "./state.ts";
import { isReplayed } from "./steps/step-id.ts";
import { agentOpened, withoutSession } from "./transitions/agents.ts";
import {
  assumed,
  assumptionEnded,
  assumptionsMoved,
  assumptionsUndone,
  chargeAssumptions,
} from "./transitions/assumptions.ts";
import {
  attemptEnded,
  attemptStarted,
  created,
  detached,
  progressed,
  upgraded,
  wakeFailed,
} from "./transitions/attempts.ts";
import { checkChanged, checkEnded, checkStarted, resultAccepted } from "./transitions/checks.ts";
import { batchOpened, eventArrived } from "./transitions/events.ts";
import { withFailedItems } from "./transitions/items.ts";
import { handedOver, limitReached } from "./transitions/limits.ts";
import { messageSent, questionEnded, undelivered } from "./transitions/messages.ts";
import { itemEnded, posted, requestEnded, requested } from "./transitions/requests.ts";
import { restoreEnded, restoreStarted, restoresPlanned } from "./transitions/restores.ts";
import { retryRequested, retrySettled } from "./transitions/retries.ts";
import { callEnded, callStarted, stageEnded, stageStarted } from "./transitions/sections.ts";
import { submitted } from "./transitions/submission.ts";
import { operationStarted, shown, spend, turnEnded, turnStarted } from "./transitions/turns.ts";
import { withAgent, withOperation, withParticipant, withRoute } from "./transitions/updates.ts";
import { askEnded, asked, operatorLineTyped } from "./transitions/user.ts";
import {
  checkpointSaved,
  folderConfined,
  worktreeMade,
  worktreeStarted,
} from "./transitions/worktrees.ts";

const INPUT: readonly Entry["type"][] = ["message", "event", "question-expired", "files-changed"];

/** The state after one more entry. This checks no rule, since `decide` already has. */
export function apply(state: RunState, entry: Entry): RunState {
  return withFormerNames({
    ...withFailedItems(transition(state, entry), entry),
    position: state.position + 1,
    createdAt: state.position === 0 ? entry.at : state.createdAt,
    updatedAt: entry.at,
    ...(state.ending && INPUT.includes(entry.type) && { hasNewInput: true }),
    ...(state.ending && isFromPerson(entry) && { answered: true }),
    ...(isProgress(entry) && progressed(state)),
  });
}

function isFromPerson(entry: Entry): boolean {
  if (entry.type === "request-ended") return entry.end.kind === "answered";
  return entry.type === "message" && entry.via !== undefined;
}

/**
 * Whether the entry finishes work that no later attempt repeats, which shows that the run is not in
 * a crash loop.
 */
function isProgress(entry: Entry): boolean {
  if (entry.type === "step-ended") return !entry.error && isReplayed(entry.step);
  if (entry.type === "landing-ended") return isReplayed(entry.step);
  if (entry.type === "stage-ended" || entry.type === "call-ended") return entry.result.ok;
  if (entry.type === "check-ended") return true;
  return entry.type === "operation-ended" && entry.outcome.kind === "answered";
}

function transition(state: RunState, entry: Entry): RunState {
  switch (entry.type) {
    case "created":
      return created(state, entry);
    case "attempt-started":
      return attemptStarted(state, entry);
    case "detached":
      return detached(state);
    case "submitted":
      return submitted(state, entry);
    case "session-lost":
      return withAgent(state, entry.agent, (it) => ({ ...withoutSession(it), sessionLost: true }));
    case "limit-reached":
      return limitReached(state, entry);
    case "limit-awaited": {
      const { agent, runtimes, until } = entry;
      return withOperation(state, agent, () => ({ limitWait: { runtimes, until } }));
    }
    case "handed-over":
      return handedOver(state, entry);
    case "wake-failed":
      return wakeFailed(state, entry);
    case "upgraded":
      return upgraded(assumptionsMoved(state, entry.renamed ?? {}), entry);
    case "step-kept": {
      const { step, as } = entry;
      return as === undefined ? state : assumptionsMoved(state, { [step]: as, [as]: step });
    }
    case "event":
      return eventArrived(state, entry);
    case "batch-opened":
      return batchOpened(state, entry);
    case "batch-acknowledged":
      return { ...state, batch: undefined };
    case "race-won":
      return { ...state, mailbox: state.mailbox.filter(({ id }) => id !== entry.winner.event?.id) };
    case "post":
      return posted(state, entry);
    case "request":
      return requested(state, entry);
    case "request-ended":
      return requestEnded(state, entry);
    case "item-ended":
      return itemEnded(state, entry);
    case "cancel-requested":
      return { ...state, cancelRequested: true };
    case "attempt-ended":
      return attemptEnded(state, entry);
    case "stage-started":
      return stageStarted(state, entry);
    case "stage-ended":
      return stageEnded(state, entry);
    case "call-started":
      return callStarted(state, entry);
    case "call-ended":
      return callEnded(state, entry);
    case "agent-opened":
      return agentOpened(state, entry);
    case "session-changed":
      return withAgent(spend(state, entry.usage), entry.agent, (agent) => ({
        runtime: entry.runtime,
        session: entry.session ?? agent.session,
        heard: agent.heard || entry.session !== undefined,
        taught: entry.how === "set" ? agent.taught : undefined,
      }));
    case "agent-closed":
      return withAgent(state, entry.agent, () => ({ stopped: entry.reason }));
    case "participant-connected":
      return withParticipant(state, entry.participant, { labels: entry.labels, released: false });
    case "participant-released":
      return withParticipant(state, entry.participant, { released: true });
    case "route-opened": {
      const { grant } = entry;
      const key = routeKey(grant.from, grant.to);
      return { ...state, routes: new Map(state.routes).set(key, { grant, used: 0, ended: [] }) };
    }
    case "route-closed":
      return withRoute(state, entry.grant, () => ({ closed: entry.reason }));
    case "message":
      return messageSent(state, entry);
    case "question-expired":
      return questionEnded(state, entry.id, {
        kind: "expired",
        reason: entry.reason,
        detail: entry.detail,
      });
    case "undelivered":
      return undelivered(state, entry);
    case "asked":
      return asked(state, entry);
    case "ask-ended":
      return askEnded(state, entry);
    case "word":
      return operatorLineTyped(state, entry);
    case "operation-started":
      return operationStarted(state, entry);
    case "turn-started":
      return turnStarted(state, entry);
    case "messages-shown":
      return shown(state, entry.agent, entry.carries);
    case "tool-called":
      return withOperation(state, entry.agent, ({ toolCalls }) => ({
        toolCalls: [...toolCalls, entry.call],
      }));
    case "result-accepted":
      return resultAccepted(state, entry);
    case "check-changed":
      return checkChanged(state, entry);
    case "check-started":
      return checkStarted(state, entry);
    case "check-ended":
      return checkEnded(state, entry);
    case "turn-ended":
      return turnEnded(chargeAssumptions(state, entry), entry);
    case "operation-ended":
      return withAgent(state, entry.agent, ({ inbox, permitted }) => ({
        operation: undefined,
        waits: [],
        permitted: inbox.some(({ permits }) => permits) ? permitted : [],
      }));
    case "worktree-started":
      return worktreeStarted(state, entry);
    case "worktree-made":
      return worktreeMade(state, entry);
    case "checkpoint-saved":
      return checkpointSaved(state, entry);
    case "rewound":
      return restoresPlanned(assumptionsUndone(retrySettled(state, entry), entry), entry);
    case "retry-requested":
      return retryRequested(state, entry);
    case "assumed":
      return assumed(state, entry);
    case "assumption-ended":
      return assumptionEnded(state, entry);
    case "restore-started":
      return restoreStarted(state, entry);
    case "restore-ended":
      return restoreEnded(state, entry);
    case "folder-confined":
      return folderConfined(state, entry);
    case "command-started":
    case "command-ended":
    case "landing-started":
    case "landing-merging":
    case "landing-judged":
    case "landing-blocked":
    case "landing-given-up":
    case "landing-ended":
    case "log":
    case "retry-scheduled":
    case "diverged":
    case "timer-set":
    case "timer-cancelled":
    case "step-ended":
    case "wait-started":
    case "items-listed":
    case "item-started":
    case "step-started":
    case "caught-up":
    case "held":
    case "files-changed":
      return state;
    default:
      throw unknownEntry(state, entry);
  }
}

/** Takes `never`, so that the compiler finds an entry type that `transition` leaves out. */
function unknownEntry({ ref }: RunState, entry: never): AwfError {
  const type = JSON.stringify((entry as { type?: unknown }).type);
  return new AwfError(
    "unsupported-version",
    `The record of ${ref} has an entry of type ${type}, which this version of awf does not know. A newer awf wrote it: install that version.`,
  );
}
