import type { CommandOf } from "../commands.ts";
import { canEndCall, canEndStage } from "../queries/sections.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { isInChild } from "../values/names.ts";
import type { Draft } from "./draft.ts";
import { closeAgent } from "./members.ts";
import { closeRoutes } from "./routes.ts";

export function endStage(
  draft: Draft,
  { stage, result, error, timedOut, withScope }: CommandOf<"end-stage">,
): Refusal | undefined {
  if (result.ok && !canEndStage(draft.state, stage)) {
    return refuse("not-yet", "Messages are still under way.");
  }
  const granted = [...draft.state.routes.values()].filter(({ grant }) => grant.stage === stage);
  closeRoutes(draft, granted, "cancelled", `stage ${stage} ended`);
  return draft.add({ type: "stage-ended", stage, result, error, timedOut, withScope });
}

export function closeChild(draft: Draft, { child }: CommandOf<"close-child">): Refusal | undefined {
  if (canEndCall(draft.state, child)) return closeAllOf(draft, child);
  return refuse("not-yet", "Messages or questions are still under way.");
}

export function endCall(
  draft: Draft,
  { step, child, result, error, withScope }: CommandOf<"end-call">,
): undefined {
  closeAllOf(draft, child);
  return draft.add({ type: "call-ended", step, child, result, error, withScope });
}

function closeAllOf(draft: Draft, child: string): undefined {
  const reason = `call ${child} ended`;
  const granted = [...draft.state.routes.values()].filter(({ grant }) => grant.child === child);
  closeRoutes(draft, granted, "cancelled", reason);
  for (const agent of draft.state.agents.keys()) {
    if (isInChild(agent, child)) closeAgent(draft, { type: "close-agent", agent, reason });
  }
}
