import type { Assumption, Overruled } from "../assumptions/assumption.ts";
import { restsOn, unconfirmed } from "../assumptions/queries.ts";
import type { Rewind } from "../entries.ts";
import { questionsOn } from "../queries.ts";
import type { Route, RunState } from "../state.ts";
import { parseStepId } from "../steps/step-id.ts";
import { withdrawAfter, withdrawAssumption } from "./assumptions.ts";
import type { Draft } from "./draft.ts";
import { expire } from "./questions.ts";
import { closeRoutes } from "./routes.ts";
import { endOperation } from "./turns.ts";

/** Records a rewind, with the end of each assumption that it undoes and of all that rests on those. */
export function rewind(draft: Draft, planned: Rewind): undefined {
  for (const id of planned.undoes ?? []) {
    const assumption = draft.state.assumptions?.find((it) => it.id === id);
    if (!assumption) continue;
    const detail = "the work that asked it is being done again";
    // A turn that was under way may have asked more since the overruling.
    withdrawAfter(draft, assumption, detail);
    if (assumption.end?.kind !== "overruled") withdrawAssumption(draft, assumption, detail);
  }
  if (!planned.undoes) return draft.add({ type: "rewound", ...planned });
  endDroppedWork(draft, planned);
  // Read here, since an answer may have come after the plan. A run that starts over forgets them.
  const overruled = unconfirmed(draft.state)
    .filter(({ id }) => planned.cause !== "redo" && planned.undoes?.includes(id))
    .flatMap((it) => overruledOf(draft.state, it));
  return draft.add({ type: "rewound", ...planned, ...(overruled.length > 0 && { overruled }) });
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

/** No replay comes back for what the dropped code left open, as it does after a crash. */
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
  // A route that a later attempt granted again may carry an earlier assumption.
  const isFree = (route: Route): boolean =>
    !questionsOn(draft.state, route).some(({ assumed }) => assumed);
  closeRoutes(draft, new Set(routes.filter(isFree)), "cancelled", reason);
}
