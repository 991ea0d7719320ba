import type { RunState } from "@awf/core";
import { loadRun } from "../record/load-run.ts";
import { withRecord } from "../record/record.ts";
import { repairRun } from "../record/repair.ts";
import { type RunOptions, requireRun } from "../record/run-lookup.ts";

export interface Located {
  readonly runRoot: string;
  readonly state: RunState;
  /** This machine's checkout of the project, if the record is shared with other machines. */
  readonly checkout?: string;
}

/** Finds a run's record, and gives its state after recording any crash or timeout. */
export function locate(options: Omit<RunOptions, "store">): Promise<Located> {
  return withRecord(options, async (record) => {
    const { store, summary } = await requireRun(record, options.run);
    await repairRun(store, summary);
    const { state } = await loadRun(store, summary.ref);
    return { runRoot: record.name, state, checkout: record.checkout };
  });
}
