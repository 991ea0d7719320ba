import { pendingWaits } from "../queries/messages.ts";
import type { AgentState, OpenQuestion, RunState } from "../state.ts";
import type { Assumption } from "./assumption.ts";
import { isConfirmed } from "./holding.ts";

/**
 * The assumptions that hold work back, oldest first: open, lapsed, or overruled and not yet
 * rewound.
 */
export function unconfirmed({ assumptions = [] }: RunState): Assumption[] {
  return assumptions.filter((assumption) => !isConfirmed(assumption));
}

/** Whether `later` was made by work that rests on `earlier`. */
export function restsOn(later: Assumption, earlier: Assumption): boolean {
  return later.position > earlier.position && later.branch.startsWith(earlier.branch);
}

/** The agent's pending questions that come with an assumption, in order of `assumeAt`. */
export function assumableQuestions(state: RunState, agent: AgentState): OpenQuestion[] {
  return pendingWaits(agent)
    .flatMap(({ question }) => state.questions.get(question) ?? [])
    .filter(({ assume }) => assume !== undefined)
    .sort((a, b) => (a.assumeAt ?? 0) - (b.assumeAt ?? 0));
}

/** Letter case counts, since the question may be what to call something. */
export function isSameAnswer(answer: string, assume: string): boolean {
  return answer.trim().normalize() === assume.trim().normalize();
}
