import { type Duration, parseDuration, type RunStatus, statusOf } from "@awf/core";
import { tail } from "./entries.ts";
import { withRecord } from "./record.ts";
import type { RunOptions } from "./run-lookup.ts";
import { submit } from "./submit.ts";
import { tellWorkers } from "./wake.ts";

export interface CancelOptions extends RunOptions {
  /** How long to wait for the attempt to end. Default: 30 seconds. */
  readonly wait?: Duration;
}

export interface CancelResult {
  readonly ref: string;
  /** Still `running` if the wait ran out. The request stands, and the attempt ends on seeing it. */
  readonly status: RunStatus;
}

/** Ends a run, and its open questions with it. */
export async function cancel(options: CancelOptions): Promise<CancelResult> {
  const waitMs = parseDuration(options.wait ?? "30s", "wait");
  return withRecord(options, async (record) => {
    const { state, store } = await submit(record, options.run, { type: "cancel" });
    const { ref, position } = state;
    // So that the scheduler stops waiting for it.
    if (state.ending && state.start?.launch.remote) await tellWorkers(record, store, state);
    if (!state.ending) {
      for await (const entry of tail(record, ref, position, waitMs)) {
        if (entry.type === "attempt-ended") return { ref, status: entry.ending.outcome };
      }
    }
    return { ref, status: statusOf(state) };
  });
}
