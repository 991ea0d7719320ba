import type { CommandOf } from "../commands.ts";
import { settledOutcome } from "../workspace/outcome.ts";
import type { Draft } from "./draft.ts";
import { giveUpInbox } from "./members.ts";
import { expire } from "./questions.ts";
import { endOperation } from "./turns.ts";

export function abandon(
  draft: Draft,
  { agent, questions, inbox }: CommandOf<"abandon">,
  // True if the code may still open the agent, as an event loop does on its next event.
  mayReturn = true,
): undefined {
  const reason = "the workflow's code no longer waits for it";
  expire(
    draft,
    questions.flatMap((id) => draft.state.questions.get(id) ?? []),
    "attempt-ended",
    reason,
  );
  const { operation } = draft.state.agents.get(agent) ?? {};
  if (operation) {
    // Keep an accepted result: it has been paid for, and the code may still ask for it.
    const outcome = settledOutcome(operation) ?? { kind: "cancelled", reason };
    endOperation(draft, {
      type: "end-operation",
      agent,
      outcome,
      withdraw: "attempt-ended",
      withScope: true,
    });
  }
  if (!inbox) return;
  const unread = [...draft.state.questions.values()].filter(({ to }) => to === agent);
  expire(draft, unread, "attempt-ended", reason);
  const why = mayReturn
    ? `the workflow's code has not opened ${agent} in this attempt`
    : `the workflow's code no longer reaches ${agent}`;
  giveUpInbox(draft, agent, why, ({ participant }) => mayReturn && participant !== undefined);
}
