import { messageOf, NO_USAGE, type TurnKind, type Usage } from "@awf/core";
import { isHarnessError, type TurnEnding } from "@awf/harness";
import type { DrivenSession } from "../hosting/host.ts";
import { brief } from "../prompts/briefing.ts";
import { turnPrompt } from "../prompts/turn-prompt.ts";
import { agentIn, type LiveOperation, type Seat } from "./seat.ts";

interface Ended {
  readonly ending: TurnEnding;
  readonly usage: Usage;
}

/** One harness turn. Its session and its start are on disk before the model gets the prompt. */
export async function runTurn(
  seat: Seat,
  operation: LiveOperation,
  kind: TurnKind,
): Promise<TurnEnding> {
  const { key: agent, ledger, instructions, tools } = seat;
  const { signal, task } = operation;
  const before = agentIn(ledger.state, agent);

  let session: DrivenSession | undefined;
  let ended: Ended = { ending: { kind: "interrupted" }, usage: NO_USAGE };
  try {
    // A session that never heard a prompt holds nothing, and the harness may not have kept it.
    session = await seat.driver.session(before.heard ? before.session : undefined, signal);
  } catch (error) {
    if (!signal.aborted) ended = failure(error);
  }
  if (seat.closed.aborted || operation.scope.end) return ended.ending;

  // A turn that cannot run is recorded too: that is what holds its messages back.
  const started = await ledger.ask({ type: "start-turn", agent, kind, session: session?.ref });
  const state = agentIn(started.state, agent);
  if (started.refusal || state.turn === undefined) return ended.ending;

  operation.heard = false;
  if (session && !signal.aborted) {
    const briefing = brief(started.state, state, { kind, instructions, task, tools });
    const prompt = turnPrompt(briefing, session.command);
    ended = failure(`${state.runtime.harness} stopped without ending its turn`);
    try {
      for await (const event of session.turn({ id: state.turn, prompt, briefing, signal })) {
        if (event.kind === "ending") ended = event;
        else operation.heard = true;
      }
    } catch (error) {
      ended = failure(error);
    }
  }

  const { ending, usage } = ended;
  // A turn cut short by a wind-down stays in flight in the record, as after a crash.
  if (seat.scope.end?.why === "suspended" && ending.kind !== "completed") return ending;
  await ledger.write({
    type: "end-turn",
    agent,
    ending: ending.kind,
    reason: "reason" in ending ? ending.reason : undefined,
    heard: operation.heard || ending.kind === "completed",
    usage,
    session: session?.ref,
  });
  return ending;
}

function failure(error: unknown): Ended {
  const cause = isHarnessError(error)
    ? error.failure
    : { reason: messageOf(error), retryable: false };
  return { ending: { kind: "failed", ...cause }, usage: NO_USAGE };
}
