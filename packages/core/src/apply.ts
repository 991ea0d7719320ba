import type { Entry, EntryOf } from "./entries.ts";
import {
  type AgentState,
  type Letter,
  type OperationState,
  type ParticipantState,
  type QuestionEnd,
  type Route,
  type RunState,
  routeKey,
} from "./state.ts";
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
      return { ...state, attempt, start, ending: undefined, cancelRequested: false, messages: 0 };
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
          toolCalls: [],
          usage: NO_USAGE,
        },
      }));
    }
    case "turn-started":
      return turnStarted(state, entry);
    case "reply-shown":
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
      return withAgent(state, entry.agent, () => ({ operation: undefined, waits: [] }));
    case "log":
    case "step-ended":
      return state;
  }
}

function agentOpened(state: RunState, { agent: key, runtime }: EntryOf<"agent-opened">): RunState {
  const fresh = { key, heard: false, operations: 0, turns: 0, inbox: [], waits: [] };
  const agent = { ...(state.agents.get(key) ?? fresh), runtime, stopped: undefined };
  return { ...state, agents: new Map(state.agents).set(key, agent) };
}

function messageSent(state: RunState, entry: EntryOf<"message">): RunState {
  const { type: _type, at: _at, ...message } = entry;
  const { id, from, to, participant, text, asks, answers, via, author } = message;
  const purpose = state.routes.get(routeKey(from, to))?.grant.purpose ?? "";

  let next = withRoute({ ...state, messages: state.messages + 1 }, message, ({ used }) => ({
    used: used + 1,
  }));
  if (answers) next = questionEnded(next, answers, { kind: "answered", by: from, via, author });
  if (asks) {
    const question = { id, from, to, participant, text, ...asks, read: false, reminded: false };
    next = { ...next, questions: new Map(next.questions).set(id, question) };
    next = withAgent(next, from, ({ waits }) => ({
      waits: [...waits, { question: id, peer: to, shown: false }],
    }));
  }
  return withAgent(next, to, ({ inbox }) => ({
    inbox: [...inbox, { ...message, purpose, state: "queued" }],
  }));
}

function questionEnded(state: RunState, id: string, end: QuestionEnd): RunState {
  const question = state.questions.get(id);
  if (!question) return state;
  const questions = new Map(state.questions);
  questions.delete(id);
  const next = withRoute({ ...state, questions }, question, ({ ended }) => ({
    ended: [...ended, { id, from: question.from, end }],
  }));
  return withAgent(next, question.from, ({ waits }) => ({
    waits: waits.map((wait) => (wait.question === id ? { ...wait, end } : wait)),
  }));
}

function turnStarted(state: RunState, entry: EntryOf<"turn-started">): RunState {
  const { agent, kind } = entry;
  let next = withAgent(state, agent, ({ turns, session }) => ({
    turn: entry.turn,
    turns: turns + 1,
    session: entry.session ?? session,
  }));
  if (kind === "nudge" || kind === "reminder") {
    // Either kind of turn asks for both the result and the replies, so it counts as both.
    next = withOperation(next, agent, () => ({ nudged: true }));
    const questions = new Map(next.questions);
    for (const [id, question] of questions) {
      if (question.to === agent && question.read)
        questions.set(id, { ...question, reminded: true });
    }
    next = { ...next, questions };
  }
  return shown(next, agent, entry.carries);
}

function shown(state: RunState, agent: string, ids: readonly string[]): RunState {
  const questions = new Map(state.questions);
  for (const id of ids) {
    const question = questions.get(id);
    if (question) questions.set(id, { ...question, read: true });
  }
  return withAgent({ ...state, questions }, agent, ({ inbox, waits }) => ({
    inbox: inbox.map((letter) =>
      ids.includes(letter.id) ? { ...letter, state: "shown" } : letter,
    ),
    waits: waits.map((wait) => (wait.end ? { ...wait, shown: true } : wait)),
  }));
}

function turnEnded(state: RunState, entry: EntryOf<"turn-ended">): RunState {
  const { heard } = entry;
  const hold = (letter: Letter): Letter =>
    letter.state === "shown" ? { ...letter, state: "held" } : letter;
  const next = withAgent(state, entry.agent, (agent) => ({
    turn: undefined,
    session: entry.session ?? agent.session,
    heard: agent.heard || heard,
    inbox: heard ? agent.inbox.filter((letter) => letter.state !== "shown") : agent.inbox.map(hold),
    waits: heard
      ? agent.waits.filter((wait) => !wait.shown)
      : agent.waits.map((wait) => ({ ...wait, shown: false })),
  }));
  return withOperation(
    { ...next, usage: addUsage(state.usage, entry.usage) },
    entry.agent,
    ({ turns, usage }) => ({ turns: turns + Number(heard), usage: addUsage(usage, entry.usage) }),
  );
}

function withAgent(
  state: RunState,
  key: string,
  change: (agent: AgentState) => Partial<AgentState>,
): RunState {
  const agent = state.agents.get(key);
  if (!agent) return state;
  return { ...state, agents: new Map(state.agents).set(key, { ...agent, ...change(agent) }) };
}

function withOperation(
  state: RunState,
  key: string,
  change: (operation: OperationState) => Partial<OperationState>,
): RunState {
  return withAgent(state, key, ({ operation }) => ({
    operation: operation && { ...operation, ...change(operation) },
  }));
}

function withRoute(
  state: RunState,
  ends: { readonly from: string; readonly to: string },
  change: (route: Route) => Partial<Route>,
): RunState {
  const key = routeKey(ends.from, ends.to);
  const route = state.routes.get(key);
  if (!route) return state;
  return { ...state, routes: new Map(state.routes).set(key, { ...route, ...change(route) }) };
}

function withParticipant(
  state: RunState,
  key: string,
  change: Partial<ParticipantState>,
): RunState {
  const participant = {
    key,
    labels: {},
    released: false,
    ...state.participants.get(key),
    ...change,
  };
  return { ...state, participants: new Map(state.participants).set(key, participant) };
}
