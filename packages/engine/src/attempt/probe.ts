import type { StepKind } from "@awf/core/internal";
import type { Mismatch } from "../replay/mismatch.ts";

/** A `wf` call that is a step, whether it is replayed or new. */
export interface ProbedCall {
  readonly id: string;
  readonly kind: StepKind;
  /** The path of the branch that made it. */
  readonly branch: string;
  /** A function that no replay runs made it, such as a step's or a tool's. */
  readonly inEffect: boolean;
  readonly fingerprint?: string;
  /** What a person reads of a fingerprint that is a hash. */
  readonly text?: string;
}

/** Lets a drill see what the workflow's code does, and choose where the attempt parks. */
export interface Probe {
  /** The code's own frames are still on the stack, unless the engine has awaited something since. */
  called(call: ProbedCall): void;
  aroundWork<Value>(id: string, work: () => Value): Value;
  held(mismatch: Mismatch): void;
  /** The attempt only waits, and would park now. With `false` it waits in this process. */
  mayPark(): boolean;
}
