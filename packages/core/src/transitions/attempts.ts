import type { AttemptEnd, EntryOf, Hold } from "../entries.ts";
import { questionsOn } from "../queries/routes.ts";
import { failedWakesAfter, holdOf, stageEndedIn } from "../queries/run.ts";
import type { RunState } from "../state.ts";
import { earliest } from "../values/duration.ts";
import { UNREPORTED_TURN } from "../views/charges.ts";
import { withoutSession } from "./agents.ts";
import { spend, turnCut } from "./turns.ts";

export function created(state: RunState, { launch, timeoutMs }: EntryOf<"created">): RunState {
  return {
    ...state,
    start: { launch, timeoutMs },
    hasNewInput: true,
    ending: { outcome: "parked", reason: "waiting for its first attempt" },
  };
}

export function attemptStarted(state: RunState, entry: EntryOf<"attempt-started">): RunState {
  const { launch, deadline, process, attempt, how } = entry;
  const agents = new Map(state.agents);
  for (const [key, earlier] of agents) {
    const agent = earlier.turn === undefined ? earlier : turnCut(earlier);
    // Queue the held messages again. A wake is the exception: there, a kept message waits for the
    // next turn.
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
  return resetMessageCounts({
    ...state,
    questions,
    attempt,
    agents,
    // Whoever asks for an attempt may have changed the login or the plan.
    limits: how === "wake" ? state.limits : new Map(),
    start: { launch, deadline, process },
    ...(entry.format === undefined && { beganInFormat1: true }),
    inFormat1: entry.format === undefined || undefined,
    ending: undefined,
    cancelRequested: false,
    hasNewInput: false,
    answered: undefined,
    woken: how === "wake",
    failedWakes: how === "wake" ? state.failedWakes : 0,
    failedOn: undefined,
    messages: 0,
    ownQuestionCount: 0,
    posts: 0,
    requestCount: 0,
  });
}

export function detached(state: RunState): RunState {
  const { start } = state;
  if (!start) return state;
  return { ...state, start: { ...start, launch: { ...start.launch, park: true, detached: true } } };
}

export function attemptEnded(state: RunState, entry: EntryOf<"attempt-ended">): RunState {
  const { ending, files } = entry;
  const crashed = ending.outcome === "interrupted";
  const held = holdOf(entry);
  // A cancel can end an attempt a second time. Its open turns were already counted the first time.
  const cutOff = state.ending ? [] : [...state.agents.values()].filter(({ turn }) => turn);
  const ended = {
    ...cutOff.map(() => UNREPORTED_TURN).reduce(spend, state),
    ending,
    failedWakes: failedWakesAfter(state, ending),
    // A retry that the attempt did not get to makes the run due, unless the run is held.
    hasNewInput: ending.outcome === "parked" && !held && state.retries !== undefined,
    stage: undefined,
    calls: undefined,
    lastHold: held ? heldAgain(state, held, files) : crashed ? state.lastHold : undefined,
    // A hold ends the upgrade. Otherwise every later attempt would go on upgrading, and be held
    // again.
    upgradingAfter: held ? undefined : state.upgradingAfter,
  };
  // Reset the counts as the run parks, or a full route would refuse the message that should wake
  // the run.
  return ending.outcome === "parked" ? resetMessageCounts(ended) : ended;
}

export function wakeFailed(state: RunState, entry: EntryOf<"wake-failed">): RunState {
  const { held, worker, wakeAt, files, at } = entry;
  if (held) {
    return {
      ...state,
      ending: {
        outcome: "parked",
        reason: "held, because it could not be woken",
        stage: stageEndedIn(state),
        wakeAt,
        held,
      },
      hasNewInput: false,
      answered: undefined,
      failedWakes: state.failedWakes + Number(held.code === "crashing"),
      failedOn: undefined,
      lastHold: heldAgain(state, held, files, worker),
    };
  }
  if (worker === undefined) return { ...state, failedWakes: state.failedWakes + 1 };
  const { workers = [], since = at } = state.failedOn ?? {};
  return { ...state, failedOn: { workers: [...workers, worker], since } };
}

function heldAgain(
  { lastHold, start }: RunState,
  { code, why }: Hold,
  files: AttemptEnd["files"],
  worker: string | undefined = start?.launch.remote?.worker,
): RunState["lastHold"] {
  return { code, why, files, worker, tries: (lastHold?.tries ?? 0) + 1 };
}

/**
 * Progress resets the count of crashes, and lets the same hold be reported again. A `changed` hold
 * is remembered, since changed code may hold one branch while another works.
 */
export function progressed({ lastHold }: RunState): Pick<RunState, "failedWakes" | "lastHold"> {
  return { failedWakes: 0, lastHold: lastHold?.code === "changed" ? lastHold : undefined };
}

/**
 * An upgrade makes a held run due. It also makes a parked run due if there are added steps to run.
 */
export function upgraded(state: RunState, { pending }: EntryOf<"upgraded">): RunState {
  const due = state.ending !== undefined && (pending === true || holdOf(state) !== undefined);
  return {
    ...state,
    upgradingAfter: pending && (state.upgradingAfter ?? state.attempt),
    hasNewInput: state.hasNewInput || due,
  };
}

/**
 * Resets the message count of each route with no open question. A run with events may live for
 * months, so its caps apply to one stretch of work at a time.
 */
function resetMessageCounts(state: RunState): RunState {
  if (!state.start?.launch.events) return state;
  const routes = new Map(state.routes);
  for (const [key, route] of routes) {
    if (questionsOn(state, route).length === 0) routes.set(key, { ...route, used: 0 });
  }
  return { ...state, routes };
}
