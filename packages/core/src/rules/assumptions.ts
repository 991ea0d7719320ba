import type { Assumption } from "../assumptions/assumption.ts";
import { assumableQuestions, isSameAnswer, restsOn } from "../assumptions/queries.ts";
import type { AgentMessage, CommandOf } from "../commands.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { AgentState, Route, RunState } from "../state.ts";
import type { Draft } from "./draft.ts";
import { endAssumption, expire } from "./questions.ts";
import { markUndelivered } from "./undelivered.ts";

/** Why the agent cannot ask this question with an assumption. */
export function assumeRefusal(
  state: RunState,
  { grant }: Route,
  { agent, peer, asks }: AgentMessage,
): Refusal | undefined {
  if (asks?.assume === undefined) return undefined;
  const cannot = (why: string): Refusal => refuse("unsupported", `${why} Ask without --assume.`);
  const operation = state.agents.get(agent)?.operation;
  if (grant.assumeAfterMs === undefined)
    return cannot(`The workflow does not let you assume what ${peer} will answer.`);
  if (asks.permission !== undefined) return cannot("A permission is never assumed.");
  if (asks.timeoutAt !== undefined)
    return refuse(
      "unsupported",
      "Only the workflow decides when an assumption stands. Leave out --timeout.",
    );
  if (asks.assume.trim() === "") return cannot("The assumption is blank.");
  if (!operation?.task) return cannot("A message started this turn, so it cannot be done again.");
  if (operation.result)
    return cannot("Your result was accepted, so no work is left to go on with.");
  return undefined;
}

/**
 * Refuses a result while a question with an assumption is open and not yet assumed. The result
 * would be based on the guess, and no recorded assumption would hold it back.
 */
export function unassumedRefusal(state: RunState, agent: AgentState): Refusal | undefined {
  const [question] = assumableQuestions(state, agent);
  if (!question) return undefined;
  return refuse(
    "awaiting",
    `Your question to ${question.to} is still open. End your turn: the next one has the answer, or tells you to go on with your assumption.`,
  );
}

/**
 * Lets the agent go on with its assumption. An answer that was recorded first has closed the
 * question, so this is then refused.
 */
export function assume(draft: Draft, command: CommandOf<"assume">): Refusal | undefined {
  const { agent: key, question: id, step, branch, worktree, checkpoint, ref } = command;
  const agent = draft.state.agents.get(key);
  const question = agent && assumableQuestions(draft.state, agent).find((it) => it.id === id);
  if (question?.assume === undefined || agent?.turn !== undefined)
    return refuse("not-yet", `${key} is not waiting for question ${id}.`);
  if ((question.assumeAt ?? 0) > draft.now)
    return refuse("not-yet", `Question ${id} may still be answered in time.`);
  return draft.add({
    type: "assumed",
    id,
    agent: key,
    participant: question.to,
    question: question.text,
    assume: question.assume,
    ...{ step, branch, worktree, checkpoint, ref },
  });
}

/**
 * Confirms or overrules an assumption, once its question has an answer. An overruled assumption
 * stays in the state until its branch is rewound.
 */
export function judgeAssumption(draft: Draft, id: string, answer: string, by: string): undefined {
  const assumption = draft.state.assumptions?.find((it) => it.id === id);
  if (!assumption) return;
  if (isSameAnswer(answer, assumption.assume))
    return endAssumption(draft, assumption, { kind: "confirmed" });
  endAssumption(draft, assumption, { kind: "overruled", answer, by });
  withdrawAfter(draft, assumption, `it rested on assumption ${id}, which was overruled`);
}

/** Withdraws the later assumptions, questions and unread messages that rest on `earlier`. */
export function withdrawAfter(draft: Draft, earlier: Assumption, detail: string): void {
  for (const later of draft.state.assumptions ?? []) {
    if (restsOn(later, earlier)) withdrawAssumption(draft, later, detail);
  }
  const asked = [...draft.state.questions.values()].filter((it) =>
    it.restsOn?.includes(earlier.id),
  );
  expire(draft, asked, "cancelled", detail);
  const letters = [...draft.state.agents.values()]
    .flatMap(({ inbox }) => inbox)
    .filter((it) => it.state !== "shown" && it.restsOn?.includes(earlier.id));
  markUndelivered(draft, letters, detail);
}

export function withdrawAssumption(draft: Draft, assumption: Assumption, detail: string): void {
  endAssumption(draft, assumption, { kind: "withdrawn", detail });
  const question = draft.state.questions.get(assumption.id);
  expire(draft, question ? [question] : [], "cancelled", detail);
}
