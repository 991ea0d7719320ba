import { type Entry, NO_USAGE, type RunState, type Usage } from "@awf/core";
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

/** Collects every assumption of a run, since the run's state forgets those that are settled. */
export class AssumptionHistory {
  readonly #byId = new Map<string, RecordedAssumption>();

  /** Oldest first. */
  get all(): RecordedAssumption[] {
    return [...this.#byId.values()];
  }

  /** `state` is the run's state after `entry`. */
  add(entry: Entry, state: RunState): void {
    if (entry.type === "assumed") this.#byId.set(entry.id, { ...entry, usage: NO_USAGE });
    if (this.#byId.size === 0) return;
    if (entry.type === "assumption-ended")
      this.#update(entry.id, { end: entry.end, endedAt: entry.at });
    for (const { id, usage, worktree } of unconfirmed(state))
      this.#update(id, { usage, latest: state.worktrees.get(worktree)?.checkpoint?.commit });
    if (entry.type !== "restore-started") return;
    // A restore first saves the files, including those of a turn that was interrupted.
    for (const { id, ref } of this.#byId.values()) {
      if (ref === entry.replaced.ref) this.#update(id, { latest: entry.replaced.commit });
    }
  }

  #update(id: string, fields: Partial<RecordedAssumption>): void {
    const known = this.#byId.get(id);
    if (known) this.#byId.set(id, { ...known, ...fields });
  }
}
