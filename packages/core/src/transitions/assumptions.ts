import type { Assumption } from "../assumptions/assumption.ts";
import { isConfirmed } from "../assumptions/holding.ts";
import { restsOn, unconfirmed } from "../assumptions/queries.ts";
import type { EntryOf, Message } from "../entries.ts";
import type { OpenQuestion, RunState } from "../state.ts";
import { movedId } from "../steps/step-id.ts";
import { addUsage, NO_USAGE } from "../values/usage.ts";
import { withAgent, withOperation } from "./updates.ts";

export function assumed(state: RunState, entry: EntryOf<"assumed">): RunState {
  const { type: _type, ...made } = entry;
  const { sent = [], toolCalls = [] } = state.agents.get(entry.agent)?.operation ?? {};
  const assumption = {
    ...made,
    position: state.position + 1,
    usage: NO_USAGE,
    sent: sent.filter((it) => it.id === entry.id || it.assumed || !state.questions.has(it.id)),
    toolCalls,
  };
  const { id, agent: from, participant: to, question: text, ref } = entry;
  const { assumptions: earlier = [] } = askedLater(state, from, { id, to, text, ref });
  const question = state.questions.get(entry.id);
  const questions = new Map(state.questions);
  if (question) questions.set(entry.id, { ...question, assumed: true });
  const next = { ...state, questions, assumptions: [...earlier, assumption] };
  const told = withOperation(next, entry.agent, ({ sent }) => ({
    sent: sent.map((it) => (it.id === entry.id ? { ...it, assumed: true } : it)),
  }));
  return withAgent(told, entry.agent, ({ waits }) => ({
    waits: waits.map((wait) =>
      wait.question === entry.id ? { ...wait, assumed: entry.assume } : wait,
    ),
  }));
}

export function assumptionEnded(
  state: RunState,
  { id, end }: EntryOf<"assumption-ended">,
): RunState {
  return withAssumptions(state, (assumption) => {
    if (assumption.id !== id) return assumption;
    return end.kind === "withdrawn" ? [] : { ...assumption, end };
  });
}

export function assumptionsUndone(state: RunState, entry: EntryOf<"rewound">): RunState {
  const { undoes, undoneAgents = [] } = entry;
  if (!undoes) return state;
  return undoneAgents.reduce(
    (next, key) =>
      withAgent(next, key, ({ heard, sessionLost }) =>
        heard || sessionLost ? { undone: true } : {},
      ),
    withAssumptions(state, (it) => (undoes.includes(it.id) ? [] : it)),
  );
}

/** Adds a question to `askedSince` on each assumption that the asking agent has made so far. */
export function askedLater(
  state: RunState,
  agent: string,
  asked: NonNullable<Assumption["askedSince"]>[number],
): RunState {
  return withAssumptions(state, (it) => {
    if (it.agent !== agent) return it;
    const others = (it.askedSince ?? []).filter(({ id }) => id !== asked.id);
    return { ...it, askedSince: [...others, asked] };
  });
}

/** Updates each assumption's step and branch after steps were renamed. */
export function assumptionsMoved(
  state: RunState,
  renamed: Readonly<Record<string, string>>,
): RunState {
  return withAssumptions(state, (it) => ({
    ...it,
    step: movedId(it.step, renamed),
    branch: movedId(it.branch, renamed),
  }));
}

export function chargeAssumptions(state: RunState, entry: EntryOf<"turn-ended">): RunState {
  const worktree = state.agents.get(entry.agent)?.worktree;
  return withAssumptions(state, (it) =>
    it.worktree === worktree ? { ...it, usage: addUsage(it.usage, entry.usage) } : it,
  );
}

/** The assumptions that a new question or message rests on, so that a rewind can withdraw it. */
export function basisOf(state: RunState, { from, asks }: Message): Pick<OpenQuestion, "restsOn"> {
  const { worktree, operation } = state.agents.get(from) ?? {};
  const step = asks?.task?.step ?? operation?.task?.step;
  const ids = unconfirmed(state)
    .filter((it) => it.worktree === worktree || step?.startsWith(it.branch))
    .map(({ id }) => id);
  return ids.length > 0 ? { restsOn: ids } : {};
}

/**
 * Applies `change` to every assumption. Then forgets each confirmed assumption that no overruling
 * could still withdraw.
 */
function withAssumptions(
  state: RunState,
  change: (assumption: Assumption) => Assumption | readonly Assumption[],
): RunState {
  if (!state.assumptions) return state;
  const changed = state.assumptions.flatMap(change);
  const open = changed.filter((it) => !isConfirmed(it));
  const kept = changed.filter(
    (it) => open.includes(it) || open.some((earlier) => restsOn(it, earlier)),
  );
  return { ...state, assumptions: kept.length > 0 ? kept : undefined };
}
