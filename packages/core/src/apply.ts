import type { AgentRuntime, Entry, EntryOf } from "./entries.ts";
import { type AgentState, type RunState, routeKey } from "./state.ts";
import { attemptEnded, attemptStarted, created, withoutSession } from "./transitions/attempts.ts";
import { batchOpened, eventArrived } from "./transitions/events.ts";
import { messageSent, questionEnded, undelivered } from "./transitions/messages.ts";
import { submitted } from "./transitions/submission.ts";
import { operationStarted, shown, spend, turnEnded, turnStarted } from "./transitions/turns.ts";
import { withAgent, withOperation, withParticipant, withRoute } from "./transitions/updates.ts";
import { askEnded, asked, wordTyped } from "./transitions/user.ts";

const INPUT: readonly Entry["type"][] = ["message", "event", "question-expired"];

/** The state after one more entry. It judges nothing: `decide` did. */
export function apply(state: RunState, entry: Entry): RunState {
  return {
    ...transition(state, entry),
    position: state.position + 1,
    createdAt: state.position === 0 ? entry.at : state.createdAt,
    updatedAt: entry.at,
    ...(state.ending && INPUT.includes(entry.type) && { stirred: true }),
  };
}

function transition(state: RunState, entry: Entry): RunState {
  switch (entry.type) {
    case "created":
      return created(state, entry);
    case "attempt-started":
      return attemptStarted(state, entry);
    case "submitted":
      return submitted(state, entry);
    case "session-lost":
      return withAgent(state, entry.agent, (it) => ({ ...withoutSession(it), sessionLost: true }));
    case "wake-failed":
      return { ...state, failedWakes: state.failedWakes + 1 };
    case "event":
      return eventArrived(state, entry);
    case "batch-opened":
      return batchOpened(state, entry);
    case "batch-acknowledged":
      return { ...state, batch: undefined };
    case "race-won":
      return { ...state, mailbox: state.mailbox.filter(({ id }) => id !== entry.winner.event?.id) };
    case "post":
      return { ...state, posts: state.posts + 1 };
    case "cancel-requested":
      return { ...state, cancelRequested: true };
    case "attempt-ended":
      return attemptEnded(state, entry);
    case "stage-started":
      return { ...state, stage: entry.stage, stages: state.stages.with(entry.stage) };
    case "stage-ended":
      return { ...state, stage: undefined };
    case "agent-opened":
      return agentOpened(state, entry);
    case "session-changed":
      return withAgent(spend(state, entry.usage), entry.agent, (agent) => ({
        runtime: entry.runtime,
        session: entry.session ?? agent.session,
        heard: agent.heard || entry.session !== undefined,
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
      return wordTyped(state, entry);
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
      return withOperation(state, entry.agent, () => ({ result: { value: entry.value } }));
    case "turn-ended":
      return turnEnded(state, entry);
    case "operation-ended":
      return withAgent(state, entry.agent, ({ inbox, permitted }) => ({
        operation: undefined,
        waits: [],
        permitted: inbox.some(({ permits }) => permits) ? permitted : [],
      }));
    case "log":
    case "retry-scheduled":
    case "item-ended":
    case "diverged":
    case "timer-set":
    case "timer-cancelled":
    case "step-ended":
      return state;
  }
}

function agentOpened(state: RunState, { agent: key, runtime }: EntryOf<"agent-opened">): RunState {
  const earlier = state.agents.get(key) ?? newAgent(key, runtime);
  // One harness cannot resume another's session.
  const agent = earlier.runtime.harness === runtime.harness ? earlier : withoutSession(earlier);
  return {
    ...state,
    agents: new Map(state.agents).set(key, { ...agent, runtime, stopped: undefined }),
  };
}

function newAgent(key: string, runtime: AgentRuntime): AgentState {
  const counts = { operations: 0, tasks: 0, turns: 0 };
  return {
    key,
    runtime,
    heard: false,
    instructed: false,
    ...counts,
    inbox: [],
    waits: [],
    permitted: [],
  };
}
