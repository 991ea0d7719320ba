import type { Entry, EntryOf } from "./entries.ts";
import { type RunState, routeKey } from "./state.ts";
import { messageSent, questionEnded } from "./transitions/messages.ts";
import { shown, turnEnded, turnStarted } from "./transitions/turns.ts";
import { withAgent, withOperation, withParticipant, withRoute } from "./transitions/updates.ts";
import { askEnded, asked, wordTyped } from "./transitions/user.ts";
import { addUsage, NO_USAGE } from "./usage.ts";

/** The state after one more entry. It judges nothing: `decide` did. */
export function apply(state: RunState, entry: Entry): RunState {
  return {
    ...transition(state, entry),
    position: state.position + 1,
    createdAt: state.position === 0 ? entry.at : state.createdAt,
    updatedAt: entry.at,
  };
}

function transition(state: RunState, entry: Entry): RunState {
  switch (entry.type) {
    case "attempt-started": {
      const { launch, deadline, process, attempt } = entry;
      const start = { launch, deadline, process };
      return {
        ...state,
        attempt,
        start,
        ending: undefined,
        cancelRequested: false,
        messages: 0,
        asides: 0,
      };
    }
    case "cancel-requested":
      return { ...state, cancelRequested: true };
    case "attempt-ended":
      return { ...state, ending: entry.ending, stage: undefined };
    case "stage-started":
      return { ...state, stage: entry.stage };
    case "stage-ended":
      return { ...state, stage: undefined };
    case "agent-opened":
      return agentOpened(state, entry);
    case "session-changed":
      return withAgent(
        { ...state, usage: addUsage(state.usage, entry.usage) },
        entry.agent,
        (agent) => ({
          runtime: entry.runtime,
          session: entry.session ?? agent.session,
          heard: agent.heard || entry.session !== undefined,
        }),
      );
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
      return withAgent(state, entry.to, ({ inbox }) => ({
        inbox: entry.kept ? inbox : inbox.filter((letter) => letter.id !== entry.id),
      }));
    case "asked":
      return asked(state, entry);
    case "ask-ended":
      return askEnded(state, entry);
    case "word":
      return wordTyped(state, entry);
    case "operation-started": {
      const { operation: id, label, stage, task, cause } = entry;
      return withAgent(state, entry.agent, ({ operations }) => ({
        operations: operations + 1,
        operation: {
          id,
          label,
          stage,
          task,
          cause,
          turns: 0,
          nudged: false,
          sentOn: 0,
          toolCalls: [],
          usage: NO_USAGE,
        },
      }));
    }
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
    case "step-ended":
      return state;
  }
}

function agentOpened(state: RunState, { agent: key, runtime }: EntryOf<"agent-opened">): RunState {
  const fresh = {
    key,
    heard: false,
    instructed: false,
    operations: 0,
    turns: 0,
    inbox: [],
    waits: [],
    permitted: [],
  };
  const agent = { ...(state.agents.get(key) ?? fresh), runtime, stopped: undefined };
  return { ...state, agents: new Map(state.agents).set(key, agent) };
}
