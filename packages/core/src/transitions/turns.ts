import type { EntryOf } from "../entries.ts";
import type { Letter, RunState } from "../state.ts";
import { addUsage } from "../usage.ts";
import { withAgent, withOperation } from "./updates.ts";

export function turnStarted(state: RunState, entry: EntryOf<"turn-started">): RunState {
  const { agent, kind } = entry;
  let next = withAgent(state, agent, ({ turns, session, waits }) => ({
    waits: waits.map((wait) => ({ ...wait, shown: wait.end !== undefined })),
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
  const { heard } = entry;
  const hold = (letter: Letter): Letter =>
    letter.state === "shown" ? { ...letter, state: "held" } : letter;
  const next = withAgent(state, entry.agent, (agent) => ({
    turn: undefined,
    session: entry.session ?? agent.session,
    heard: agent.heard || heard,
    instructed: agent.instructed || heard,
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
