/** A `wf.step` that is not replayed. */
export interface StepRequest {
  /** The same in every attempt. */
  readonly id: string;
  /** As the workflow gave it. */
  readonly name: string;
  /** The qualified key of the `wf.call` that the step is in, if any. */
  readonly child?: string;
  /** Aborts when the step's scope ends. */
  readonly signal: AbortSignal;
  /** Calls the step's own function. */
  real(): unknown;
}

/** Replaces the functions of `wf.step`, in a test or a rehearsal. */
export interface StepHost {
  /**
   * What this returns or throws is checked and recorded as if the step's own function had done so.
   */
  run(request: StepRequest): unknown;
}
