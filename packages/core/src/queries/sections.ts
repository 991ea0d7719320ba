import type { Grant } from "../entries.ts";
import type { RunState } from "../state.ts";
import { childrenAround, isInChild, splitQualified } from "../values/names.ts";
import { hasReadAll, messagesSettled } from "./messages.ts";

function stageIn(state: RunState, child: string | undefined): string | undefined {
  return child === undefined ? state.stage : state.calls?.get(child)?.stage;
}

/**
 * The current stage of the agent's own child workflow, or else of the nearest workflow around that
 * child.
 */
export function stageAround(state: RunState, agent: string): string | undefined {
  return childrenAround(agent)
    .map((child) => stageIn(state, child))
    .find((stage) => stage !== undefined);
}

/** The stage that the whole run is in. Undefined while stages run side by side. */
export function stageOfRun({ stage, calls = new Map() }: RunState): string | undefined {
  const staged = [...calls].filter(([, call]) => call.stage !== undefined);
  const [[child, outermost] = [], ...others] = staged;
  const isAroundAll = others.every(([other]) => isInChild(other, child));
  return stage ?? (isAroundAll ? outermost?.stage : undefined);
}

/** Whether the stage and the call are both under way. One that is not given is not checked. */
export function isUnderWay(
  state: RunState,
  { stage, child }: Pick<Grant, "stage" | "child">,
): boolean {
  if (child !== undefined && !state.calls?.has(child)) return false;
  return stage === undefined || stageIn(state, splitQualified(stage).child) === stage;
}

/** A stage waits for the messages of its own workflow's agents, and of those on its routes. */
export function canEndStage(state: RunState, stage: string): boolean {
  const { child } = splitQualified(stage);
  const guests = endsOfRoutes(state, (grant) => grant.stage === stage);
  return [...state.agents.values()].every(
    (agent) => hasReadAll(agent) || !(isInChild(agent.key, child) || guests.has(agent.key)),
  );
}

/** Like `canComplete`, for a child workflow that has returned. */
export function canEndCall(state: RunState, child: string): boolean {
  const isOwn = (key: string): boolean => isInChild(key, child);
  const guests = endsOfRoutes(state, (grant) => grant.child === child);
  return (
    ![...state.questions.values()].some(({ from, to }) => isOwn(from) || isOwn(to)) &&
    [...state.agents.values()].every((agent) =>
      isOwn(agent.key)
        ? hasReadAll(agent) && !agent.operation
        : hasReadAll(agent) || !guests.has(agent.key),
    )
  );
}

function endsOfRoutes({ routes }: RunState, matches: (grant: Grant) => boolean): Set<string> {
  const open = [...routes.values()].filter((it) => it.closed === undefined && matches(it.grant));
  return new Set(open.flatMap(({ grant }) => [grant.from, grant.to]));
}

/** Whether a workflow that has returned can end: nothing is under way, unread, unanswered or to be retried. */
export function canComplete(state: RunState): boolean {
  return (
    state.questions.size === 0 &&
    state.retries === undefined &&
    messagesSettled(state) &&
    [...state.agents.values()].every((agent) => agent.operation === undefined)
  );
}
