import type { AttemptStart, Entry } from "@awf/core";
import { isHarnessError } from "@awf/harness";
import { recap } from "../prompts/recap.ts";
import { agentIn, type Seat } from "./seat.ts";

/**
 * The harness does not have the agent's session. If the run has moved since that was last used,
 * this records the loss, so that the next turn starts another. Elsewhere a loss stays a failure.
 */
export async function giveUpMovedSession(seat: Seat): Promise<boolean> {
  const { key: agent, ledger } = seat;
  const { start } = ledger.state;
  if (!start || !agentIn(ledger.state, agent).session) return false;
  const on = lastUsedOn(await seat.entries(), agent, ledger.attempt);
  if (on === undefined || on === machineOf(start)) return false;
  await ledger.write({ type: "session-lost", agent, on });
  return true;
}

/** Throws `error` again, unless it says that the session stayed behind in a move. */
export async function unlessMoved(seat: Seat, error: unknown): Promise<undefined> {
  if (isHarnessError(error) && error.failure.sessionLost && (await giveUpMovedSession(seat)))
    return;
  throw error;
}

/** What the first turn of such a new session is told of the old one. */
export async function recapFor(seat: Seat): Promise<string | undefined> {
  const { sessionLost, instructed, operation } = agentIn(seat.ledger.state, seat.key);
  if (!sessionLost || instructed) return undefined;
  return recap(await seat.entries(), seat.key, operation?.id);
}

/** In this attempt only a turn that was heard counts, since the one that found the loss is recorded too. */
function lastUsedOn(entries: readonly Entry[], agent: string, attempt: number): string | undefined {
  let started: (AttemptStart & { readonly attempt: number }) | undefined;
  let used: string | undefined;
  for (const entry of entries) {
    if (entry.type === "attempt-started") started = entry;
    if (!started || !("agent" in entry) || entry.agent !== agent) continue;
    const earlier = started.attempt < attempt && "session" in entry && entry.session !== undefined;
    if (earlier || (entry.type === "turn-ended" && entry.heard)) used = machineOf(started);
  }
  return used;
}

function machineOf({ launch, process }: AttemptStart): string | undefined {
  return launch.remote?.worker ?? process?.host;
}
