import { apply, type Entry, initialState, NO_USAGE, type Usage } from "@awf/core";
import { type Assumed, type AssumptionEnd, unconfirmed } from "@awf/core/internal";

/** An assumption, with the work that was done while it was unconfirmed. */
export interface RecordedAssumption extends Assumed {
  readonly at: number;
  readonly usage: Usage;
  /** The commit that holds the worktree's files with all of that work in them. */
  readonly latest?: string;
  readonly end?: AssumptionEnd;
  readonly endedAt?: number;
}

/** Every assumption of a run, oldest first. The run's state forgets those that are settled. */
export function assumptionHistory(entries: readonly Entry[]): RecordedAssumption[] {
  if (!entries.some(({ type }) => type === "assumed")) return [];
  const history = new Map<string, RecordedAssumption>();
  const update = (id: string, fields: Partial<RecordedAssumption>): void => {
    const known = history.get(id);
    if (known) history.set(id, { ...known, ...fields });
  };
  let state = initialState("");
  for (const entry of entries) {
    state = apply(state, entry);
    if (entry.type === "assumed") history.set(entry.id, { ...entry, usage: NO_USAGE });
    if (entry.type === "assumption-ended") update(entry.id, { end: entry.end, endedAt: entry.at });
    for (const { id, usage, worktree } of unconfirmed(state))
      update(id, { usage, latest: state.worktrees.get(worktree)?.checkpoint?.commit });
    if (entry.type !== "restore-started") continue;
    // A restore first saves the files, including those of a turn that was interrupted.
    for (const { id, ref } of history.values()) {
      if (ref === entry.replaced.ref) update(id, { latest: entry.replaced.commit });
    }
  }
  return [...history.values()];
}
