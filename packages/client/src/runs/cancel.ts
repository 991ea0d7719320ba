import { type Duration, parseDuration, type RunStatus, statusOf } from "@awf/core";
import type { RecordHandle } from "../record/record.ts";
import type { RunOptions } from "../record/run-lookup.ts";
import { submit } from "../record/submit.ts";
import { tellService } from "../service/tell-service.ts";
import { tellWorkers } from "../wake.ts";
import { tail } from "./entries.ts";

/** The options of `cancel`. */
export interface CancelOptions extends RunOptions {
  /** How long to wait for the attempt to end. Default: 30 seconds. */
  readonly wait?: Duration;
}

/** The result of `cancel`. */
export interface CancelResult {
  /** The run's name, `{workflow}/{id}`. */
  readonly ref: string;
  /**
   * The run's status now. It is still `running` if the wait ran out, and the attempt then ends once
   * it sees the request.
   */
  readonly status: RunStatus;
}

export async function cancelRun(
  record: RecordHandle,
  options: CancelOptions,
): Promise<CancelResult> {
  const waitMs = parseDuration(options.wait ?? "30s", "wait");
  const { state, store } = await submit(record, options.run, { type: "cancel" });
  const { ref, position } = state;
  // So that the scheduler stops waiting for it.
  if (state.ending && state.start?.launch.remote) await tellWorkers(record, store, state);
  // So that the service forgets its timers and its variables.
  if (state.ending && state.start && record.runRoot !== undefined)
    await tellService({ runRoot: record.runRoot, project: state.start.launch.cwd });
  if (!state.ending) {
    for await (const entry of tail(record, ref, position, waitMs)) {
      if (entry.type === "attempt-ended" && !entry.restarted)
        return { ref, status: entry.ending.outcome };
    }
  }
  return { ref, status: statusOf(state) };
}
