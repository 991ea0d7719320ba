import type { Step, StepKind } from "@awf/core/internal";
import type { Branch } from "../scopes/branch.ts";

/** A `wf` call that waits for its recorded result, or for leave to do its work. */
export interface Waiter {
  readonly branch: Branch;
  readonly id: string;
  /** `end` is the end of the workflow's code. */
  readonly kind: StepKind | "end";
  readonly name?: string;
  /** Its record. On a call that waits to work, that is of work which was left unfinished. */
  readonly step?: Step;
  /** It may work at a point that the run has passed. */
  readonly anywhere?: boolean;
}

/** `added`: an upgrade runs it at a point that the run has passed. `stand-in`: a preview pretends to. */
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
   * The calls that the recorded order holds up. `waited` says that the code has had its time to
   * reach what is in their way. False asks for that time.
   */
  unstick(results: readonly Stuck[], workers: readonly Stuck[], waited: boolean): boolean;
  /** The code has caught up with the record. False if no new work may start, or none yet. */
  catchUp(): boolean;
}
