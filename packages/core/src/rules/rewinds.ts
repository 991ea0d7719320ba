import type { Assumption, Overruled } from "../assumptions/assumption.ts";
import { restsOn, unconfirmed } from "../assumptions/queries.ts";
import type { CommandOf } from "../commands.ts";
import type { Rewind } from "../entries.ts";
import { questionsOn } from "../queries/routes.ts";
import { isUnderWay } from "../queries/sections.ts";
import type { Route, RunState } from "../state.ts";
import { parseStepId } from "../steps/step-id.ts";
import { withdrawAfter, withdrawAssumption } from "./assumptions.ts";
import type { Draft } from "./draft.ts";
import { expire } from "./questions.ts";
import { closeRoutes } from "./routes.ts";
import { endCall, endStage } from "./sections.ts";
import { endOperation } from "./turns.ts";
import { markUndelivered } from "./undelivered.ts";

/**
 * Records a rewind. Also ends each assumption that the rewind undoes, and all that rests on those
 * assumptions.
 */
export function rewind(draft: Draft, planned: Rewind): undefined {
  withdrawUndone(draft, planned);
  if (!planned.undoes) return draft.add({ type: "rewound", ...planned });
  endDroppedWork(draft, planned);
  // Read the overrulings now, since an answer may have arrived after the rewind was planned. A run
  // that starts over forgets them.
  const overruled = unconfirmed(draft.state)
    .filter(({ id }) => planned.cause !== "redo" && planned.undoes?.includes(id))
    .flatMap((it) => overruledOf(draft.state, it));
  return draft.add({ type: "rewound", ...planned, ...(overruled.length > 0 && { overruled }) });
}

/**
 * Records a rewind inside a live attempt. Also ends the items' stages, calls and routes, which the
 * end of the attempt would otherwise do.
 */
export function rewindItems(
  draft: Draft,
  { rewind: planned, agents }: CommandOf<"rewind-items">,
): undefined {
  withdrawUndone(draft, planned);
  const reason = "its item is being done again";
  const ended = { result: { ok: false, reason }, withScope: true } as const;
  // Innermost first.
  for (const step of planned.steps.toReversed()) {
    const { kind, name = "" } = parseStepId(step);
    if (kind === "stage" && isUnderWay(draft.state, { stage: name }))
      endStage(draft, { type: "end-stage", stage: name, ...ended });
    if (kind === "call" && isUnderWay(draft.state, { child: name }))
      endCall(draft, { type: "end-call", step, child: name, ...ended });
    const route = kind === "allow" ? draft.state.routes.get(name) : undefined;
    // Other items may be using a route between agents that are not the item's own.
    if (route && planned.cause === "retry" && hasEndAmong(route, agents))
      closeRoutes(draft, [route], "cancelled", reason);
  }
  // Only a retry drops messages. An overruling has already withdrawn those that rest on it.
  if (planned.cause === "retry" && planned.declined === undefined) dropMail(draft, agents, reason);
  return rewind(draft, planned);
}

function hasEndAmong({ grant }: Route, agents: readonly string[]): boolean {
  return agents.includes(grant.from) || agents.includes(grant.to);
}

/**
 * Drops the unread messages that `agents` sent to each other. Messages from anyone else are kept.
 */
function dropMail(draft: Draft, agents: readonly string[], reason: string): void {
  const letters = agents
    .flatMap((agent) => draft.state.agents.get(agent)?.inbox ?? [])
    .filter(({ from }) => agents.includes(from));
  markUndelivered(draft, letters, reason);
}

function withdrawUndone(draft: Draft, planned: Rewind): void {
  for (const id of planned.undoes ?? []) {
    const assumption = draft.state.assumptions?.find((it) => it.id === id);
    if (!assumption) continue;
    const detail = "the work that asked it is being done again";
    // A turn that was under way may have asked more since the overruling.
    withdrawAfter(draft, assumption, detail);
    if (assumption.end?.kind !== "overruled") withdrawAssumption(draft, assumption, detail);
  }
}

function overruledOf(state: RunState, assumption: Assumption): Overruled[] {
  const { id, step, participant, question, assume, ref, end, sent, toolCalls } = assumption;
  if (end?.kind !== "overruled") return [];
  const { answer } = end;
  return [
    {
      ...{ id, step, participant, question, assume, ref, answer, toolCalls },
      restsOn: unconfirmed(state).flatMap((it) => (restsOn(assumption, it) ? it.id : [])),
      withdrawn: (assumption.askedSince ?? []).map(({ to, text }) => ({ to, text })),
      sent: sent.map((it) => (it.id === id ? { ...it, end: { answer } } : it)),
    },
  ];
}

/**
 * Ends the operations and routes that the rewound code left open, since no replay will resume them.
 */
function endDroppedWork(draft: Draft, { steps, undoneAgents = [] }: Rewind): void {
  const reason = "it rested on an assumption that no longer holds";
  for (const key of undoneAgents) {
    const { operation, turn, waits = [] } = draft.state.agents.get(key) ?? {};
    if (!operation || turn !== undefined) continue;
    if (operation.task && !steps.includes(operation.task.step)) continue;
    const asked = waits.flatMap(({ question }) => draft.state.questions.get(question) ?? []);
    expire(
      draft,
      asked.filter(({ assumed }) => !assumed),
      "cancelled",
      reason,
    );
    const outcome = { kind: "cancelled", reason } as const;
    endOperation(draft, { type: "end-operation", agent: key, outcome, withScope: true });
  }
  const granted = steps.map(parseStepId).filter(({ kind }) => kind === "allow");
  const routes = granted.flatMap(({ name = "" }) => draft.state.routes.get(name) ?? []);
  // Leave a route open if it has an assumed question. A later attempt may have granted the route
  // again, after that question.
  const isFree = (route: Route): boolean =>
    !questionsOn(draft.state, route).some(({ assumed }) => assumed);
  closeRoutes(draft, new Set(routes.filter(isFree)), "cancelled", reason);
}
