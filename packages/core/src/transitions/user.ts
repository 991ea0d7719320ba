import type { EntryOf } from "../entries.ts";
import type { Letter, RunState } from "../state.ts";
import { USER } from "../values/names.ts";
import { withAgent, without, withSent, withSentEnd } from "./updates.ts";

export function asked(state: RunState, entry: EntryOf<"asked">): RunState {
  const { type: _type, at: _at, ...question } = entry;
  const next = {
    ...state,
    ownQuestionCount: state.ownQuestionCount + 1,
    asked: new Map(state.asked).set(entry.id, question),
  };
  return withSent(next, entry.from, { id: entry.id, to: USER, text: entry.text, command: "ask" });
}

/** The answer waits in the agent's inbox until a turn shows it, so a late answer is not lost. */
export function askEnded(state: RunState, { id, from, end }: EntryOf<"ask-ended">): RunState {
  const question = state.asked.get(id);
  const open = without(state.asked, id);
  const outcome =
    end.kind === "answered"
      ? { answer: end.text }
      : end.kind === "nobody"
        ? { noAnswer: "nobody answered" }
        : undefined;
  const next = withSentEnd({ ...state, asked: open }, from, id, outcome);
  if (end.kind !== "answered" || !question || question.permission) return next;
  return fromUser(next, { id, to: from, text: end.text, about: question.text });
}

export function operatorLineTyped(state: RunState, { id, agent, text }: EntryOf<"word">): RunState {
  return fromUser(
    { ...state, ownQuestionCount: state.ownQuestionCount + 1 },
    { id, to: agent, text },
  );
}

function fromUser(state: RunState, letter: Pick<Letter, "id" | "to" | "text" | "about">): RunState {
  return withAgent(state, letter.to, ({ inbox }) => ({
    inbox: [...inbox, { ...letter, from: USER, purpose: "", state: "queued" }],
  }));
}
