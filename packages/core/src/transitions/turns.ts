import type { EntryOf } from "../entries.ts";
import { isPending } from "../queries/messages.ts";
import type { AgentState, Letter, RunState } from "../state.ts";
import { addUsage, knownCost, NO_USAGE, type Usage } from "../values/usage.ts";
import { failureTold, newCheck } from "./checks.ts";
import { withAgent, withOperation } from "./updates.ts";

export function operationStarted(state: RunState, entry: EntryOf<"operation-started">): RunState {
  const { operation: id, label, stage, task, cause, at } = entry;
  const counts = { turns: 0, sentOn: 0, nudged: false, cut: false, usage: NO_USAGE };
  const times = { startedAt: at, turnStartedAt: at, workedMs: 0 };
  return withAgent(state, entry.agent, ({ operations, tasks }) => ({
    operations: operations + 1,
    tasks: tasks + Number(task !== undefined),
    operation: {
      id,
      label,
      stage,
      task,
      cause,
      ...counts,
      ...times,
      ...(task?.check && { check: newCheck(task.check) }),
      ...(task?.unchecked && { result: task.unchecked }),
      toolCalls: task?.overruled?.toolCalls ?? [],
      sent: task?.overruled?.sent ?? [],
      received: [],
    },
  }));
}

export function turnStarted(state: RunState, entry: EntryOf<"turn-started">): RunState {
  const { agent, kind } = entry;
  let next = withAgent(state, agent, ({ turns, session, waits, taught, operation }) => ({
    operation: operation && { ...operation, turnStartedAt: entry.at, limitWait: undefined },
    waits: waits.map((wait) => ({ ...wait, shown: !isPending(wait), carriedOver: true })),
    turn: entry.turn,
    ...(entry.worktree !== undefined && { worktree: entry.worktree }),
    turns: turns + 1,
    session: entry.session ?? session,
    taught: session && entry.session && session.id !== entry.session.id ? undefined : taught,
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
  if (kind === "sent-on") {
    next = withOperation(next, agent, ({ sentOn, result, earlierResult }) => ({
      sentOn: sentOn + 1,
      result: undefined,
      earlierResult: result ?? earlierResult,
    }));
  }
  return shown(next, agent, entry.carries);
}

export function shown(state: RunState, agent: string, ids: readonly string[]): RunState {
  if (ids.length === 0) return state;
  const questions = new Map(state.questions);
  for (const id of ids) {
    const question = questions.get(id);
    if (question) questions.set(id, { ...question, read: true });
  }
  return withAgent({ ...state, questions }, agent, ({ inbox, waits }) => ({
    inbox: inbox.map((letter) =>
      ids.includes(letter.id) ? { ...letter, state: "shown" } : letter,
    ),
    waits: waits.map((wait) =>
      inbox.some(({ id, answers }) => answers === wait.question && ids.includes(id))
        ? { ...wait, shown: true }
        : wait,
    ),
  }));
}

export function turnEnded(state: RunState, entry: EntryOf<"turn-ended">): RunState {
  const ended = withAgent(spend(state, entry.usage), entry.agent, (before) => {
    const agent = charged(before, entry);
    return {
      ...(entry.cut
        ? turnCut(agent)
        : entry.heard
          ? turnHeard(agent, entry.taught)
          : turnUnheard(agent, { state: "held" })),
      session: entry.session ?? agent.session,
      ...(entry.compacted && { taught: undefined }),
    };
  });
  // Mark a failed turn as cut. A later attempt may do the retry, and must not treat the turn as
  // finished.
  const asked = ended.agents.get(entry.agent)?.waits.some(({ carriedOver }) => !carriedOver);
  const broken = entry.ending === "failed" && entry.heard && !asked;
  return broken ? withOperation(ended, entry.agent, () => ({ cut: true })) : ended;
}

/** The agent, with the turn's usage and time added to its operation. */
function charged(agent: AgentState, entry: EntryOf<"turn-ended">): AgentState {
  const { operation } = agent;
  if (!operation) return agent;
  const usage = addUsage(operation.usage, entry.usage);
  const workedMs = operation.workedMs + entry.at - operation.turnStartedAt - (entry.pausedMs ?? 0);
  return { ...agent, operation: { ...operation, usage, workedMs } };
}

/**
 * Ends a turn that was cut short. The model may not have read the prompt, so its messages are
 * queued again, unless the turn handed back a result.
 */
export function turnCut(agent: AgentState): AgentState {
  const { operation } = agent;
  if (!operation || operation.result) return turnHeard(agent);
  return {
    ...turnUnheard(agent, { state: "queued", repeat: true }),
    operation: { ...operation, cut: true },
  };
}

function turnHeard(agent: AgentState, taught?: AgentState["taught"]): AgentState {
  const { operation, inbox, waits } = agent;
  const delivered = inbox.filter(({ state }) => state === "shown");
  return {
    ...agent,
    turn: undefined,
    heard: true,
    instructed: true,
    ...(agent.undone && { undone: undefined }),
    taught: { ...agent.taught, ...taught },
    inbox: inbox.filter(({ state }) => state !== "shown"),
    waits: waits.filter(({ shown }) => !shown),
    operation: operation && {
      ...operation,
      ...failureTold(operation),
      turns: operation.turns + 1,
      cut: false,
      limitsInARow: 0,
      received: [...operation.received, ...delivered],
    },
  };
}

function turnUnheard(agent: AgentState, change: Partial<Letter>): AgentState {
  return {
    ...agent,
    turn: undefined,
    inbox: agent.inbox.map((letter) =>
      letter.state === "shown" ? { ...letter, ...change } : letter,
    ),
    waits: agent.waits.map((wait) => ({ ...wait, shown: false })),
  };
}

export function spend(state: RunState, usage: Usage): RunState {
  return {
    ...state,
    usage: addUsage(state.usage, usage),
    knownCostUsd: state.knownCostUsd + knownCost(usage),
  };
}
