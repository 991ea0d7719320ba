import type { Step, StepKind } from "@awf/core/internal";
import type { Branch } from "../scopes/branch.ts";

/** A `wf` call that waits for its recorded result, or for permission to do its work. */
export interface Waiter {
  readonly branch: Branch;
  readonly id: string;
  /** `end` is the end of the workflow's code. */
  readonly kind: StepKind | "end";
  readonly name?: string;
  /** The call's recorded step. For a call that waits to work, the step is unfinished. */
  readonly step?: Step;
  /** The call may work even at a point that the run has passed. */
  readonly anywhere?: boolean;
}

/**
 * How a call may go on. With `added`, an upgrade runs it at a point that the run has passed. With
 * `stand-in`, a preview only pretends to run it.
 */
export type Admission = "work" | "added" | "stand-in";

/** A call that cannot go on, and the recorded step that is in its way. */
export interface Stuck {
  readonly waiter: Waiter;
  readonly behind: Step;
  release(admission?: Admission): void;
}

/** What the sequencer asks when the code and the record disagree. */
export interface Arbiter {
  readonly isHeld: boolean;
  /** Whether an upgrade's added steps are under way, whose agents may need their messages. */
  readonly isAdding: boolean;
  /**
   * Deals with the calls that the recorded order holds up. `waited` says that the code has had time
   * to reach the steps in their way. Return false to give the code that time.
   */
  unstick(results: readonly Stuck[], workers: readonly Stuck[], waited: boolean): boolean;
  /**
   * Called when the code has caught up with the record. Returns false if no new work may start yet.
   */
  catchUp(): boolean;
}
