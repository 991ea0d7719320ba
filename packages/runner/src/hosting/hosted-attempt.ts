import { wakeLogOf } from "@awf/client/internal";
import type { Attempt } from "@awf/engine";
import type { AttemptPlan } from "../planning/plan.ts";
import type { ProcessEvents } from "./process-events.ts";
import type { HostedAttempt } from "./progress-view.ts";
import { informService } from "./service-link.ts";

/** What a view may do with an attempt that has just started. */
export function hostedAttempt(
  attempt: Attempt,
  plan: AttemptPlan,
  events: ProcessEvents,
): HostedAttempt {
  const { record, ref, number } = attempt;
  return {
    record,
    tell: (agent, text) => attempt.tell(agent, text),
    informed: informService(plan, record.state).then(() => undefined),
    async detach() {
      const { refusal, state } = await record.submit({ type: "detached", attempt: number });
      if (refusal) throw new Error(refusal.error);
      events.outliveTerminal();
      await informService(plan, state);
      return { logFile: wakeLogOf({ runRoot: plan.runRoot, ref }) };
    },
  };
}
