import type { StepKind } from "@awf/core/internal";
import type { Mismatch } from "../replay/mismatch.ts";

/** A `wf` call that is a step, whether it is replayed or new. */
export interface ProbedCall {
  readonly id: string;
  readonly kind: StepKind;
  /** The path of the branch that made the call. */
  readonly branch: string;
  /** The call came from a function that no replay runs, such as a step's or a tool's. */
  readonly inEffect: boolean;
  readonly fingerprint?: string;
  /** The readable text behind a fingerprint that is a hash. */
  readonly text?: string;
}

/** Lets a drill see what the workflow's code does, and choose where the attempt parks. */
export interface Probe {
  /** The code's own frames are still on the stack, unless the engine has awaited something since. */
  called(call: ProbedCall): void;
  aroundWork<Value>(id: string, work: () => Value): Value;
  held(mismatch: Mismatch): void;
  /**
   * Called when the attempt is about to park. With `false`, the attempt waits in this process
   * instead.
   */
  mayPark(): boolean;
}
