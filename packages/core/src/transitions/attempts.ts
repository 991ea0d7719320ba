import { earliest } from "../duration.ts";
import type { EntryOf } from "../entries.ts";
import { questionsOn } from "../queries.ts";
import type { AgentState, RunState } from "../state.ts";
import { turnCut } from "./turns.ts";

export function created(state: RunState, { launch }: EntryOf<"created">): RunState {
  return {
    ...state,
    start: { launch },
    ending: { outcome: "parked", reason: "waiting for its first attempt" },
  };
}

export function attemptStarted(state: RunState, entry: EntryOf<"attempt-started">): RunState {
  const { launch, deadline, process, attempt, how } = entry;
  const agents = new Map(state.agents);
  for (const [key, earlier] of agents) {
    const agent = earlier.turn === undefined ? earlier : turnCut(earlier);
    // What was held back gets another chance, though a wake leaves a kept one to the next turn.
    const inbox = agent.inbox.map((letter) =>
      how === "wake" && letter.state === "held" && letter.kept
        ? letter
        : { ...letter, state: "queued" as const, kept: undefined },
    );
    agents.set(key, how === "redo" ? withoutSession({ ...agent, inbox }) : { ...agent, inbox });
  }
  const questions = new Map(state.questions);
  for (const [id, question] of questions) {
    // A continue replaces the run's deadline.
    if (question.until !== undefined && question.until === state.start?.deadline)
      questions.set(id, { ...question, until: earliest(question.timeoutAt, deadline) });
  }
  return countAfresh({
    ...state,
    questions,
    attempt,
    agents,
    start: { launch, deadline, process },
    ending: undefined,
    cancelRequested: false,
    stirred: false,
    woken: how === "wake",
    failedWakes: how === "wake" ? state.failedWakes : 0,
    messages: 0,
    asides: 0,
    posts: 0,
  });
}

export function attemptEnded(state: RunState, { ending }: EntryOf<"attempt-ended">): RunState {
  const crashed = ending.outcome === "interrupted";
  const failedWakes = crashed ? state.failedWakes + Number(state.woken) : 0;
  const ended = { ...state, ending, failedWakes, stirred: false, stage: undefined };
  // Already now, or a full route would refuse the very message that should wake the run.
  return ending.outcome === "parked" ? countAfresh(ended) : ended;
}

export function withoutSession(agent: AgentState): AgentState {
  return { ...agent, session: undefined, heard: false, instructed: false, sessionLost: false };
}

/** A run with events may live for months, so its caps bound one stretch of work, not all of it. */
function countAfresh(state: RunState): RunState {
  if (!state.start?.launch.events) return state;
  const routes = new Map(state.routes);
  for (const [key, route] of routes) {
    if (questionsOn(state, route).length === 0) routes.set(key, { ...route, used: 0 });
  }
  return { ...state, routes };
}
