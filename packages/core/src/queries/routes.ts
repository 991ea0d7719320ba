import { LIMITS } from "../limits.ts";
import { type OpenQuestion, type Route, type RunState, routeKey } from "../state.ts";

export function routeBetween(state: RunState, a: string, b: string): Route | undefined {
  return state.routes.get(routeKey(a, b));
}

export function openRoutesOf(state: RunState, key: string): Route[] {
  return [...state.routes.values()].filter(
    ({ grant, closed }) => closed === undefined && (grant.from === key || grant.to === key),
  );
}

export function mayStart({ grant }: Route, sender: string): boolean {
  return grant.both || grant.from === sender;
}

export function questionsOn(state: RunState, { grant }: Route): OpenQuestion[] {
  const key = routeKey(grant.from, grant.to);
  return [...state.questions.values()].filter(({ from, to }) => routeKey(from, to) === key);
}

/**
 * Whether a message from `sender` resets the route's message count. The default cap exists to limit
 * agents, and a person may talk to a run with events for months.
 */
export function resetsMessageCount(state: RunState, { grant }: Route, sender: string): boolean {
  return (
    state.start?.launch.events !== undefined &&
    grant.participant?.key === sender &&
    // The release did not record `ownCap`.
    !grant.ownCap &&
    grant.maxMessages === LIMITS.routeMessages
  );
}
