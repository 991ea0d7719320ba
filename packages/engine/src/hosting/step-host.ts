/** A `wf.step` that is not replayed. */
export interface StepRequest {
  /** The same in every attempt. */
  readonly id: string;
  /** As the workflow gave it. */
  readonly name: string;
  /** The qualified key of the `wf.call` that it is in, if any. */
  readonly child?: string;
  /** Aborts when the step's scope ends. */
  readonly signal: AbortSignal;
  /** Calls the step's own function. */
  real(): unknown;
}

/** Stands in for the functions of `wf.step`. */
export interface StepHost {
  /** What this gives or throws is checked and recorded as the function's own would be. */
  run(request: StepRequest): unknown;
}
