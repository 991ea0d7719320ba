import { wakeLogOf } from "@awf/client/internal";
import type { AttemptPlan } from "../planning/plan.ts";
import type { AttemptChain } from "./attempt-chain.ts";
import type { ProcessEvents } from "./process-events.ts";
import type { HostedAttempt } from "./progress-view.ts";
import { informService } from "./service-link.ts";

/** The view's handle on an attempt. After a restart, it refers to the new attempt. */
export function hostedAttempt(
  attempts: AttemptChain,
  plan: AttemptPlan,
  events: ProcessEvents,
): HostedAttempt {
  return {
    get record() {
      return attempts.current.record;
    },
    tell: (agent, text) => attempts.current.tell(agent, text),
    informed: informService(plan, attempts.current.record.state).then(() => undefined),
    async detach() {
      const { record, ref, number } = attempts.current;
      const { refusal, state } = await record.submit({ type: "detached", attempt: number });
      if (refusal) throw new Error(refusal.error);
      events.outliveTerminal();
      await informService(plan, state);
      return { logFile: wakeLogOf({ runRoot: plan.runRoot, ref }) };
    },
  };
}
