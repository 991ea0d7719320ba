import type { Failure } from "./contract.ts";

const MARK = Symbol.for("awf.harness-error");

/** Why a session could not be opened. */
export class HarnessError extends Error {
  override readonly name: string = "HarnessError";
  readonly failure: Failure;

  constructor(failure: Failure, options?: ErrorOptions) {
    super(failure.reason, options);
    this.failure = failure;
    Object.defineProperty(this, MARK, { value: true });
  }
}

/** Works across duplicate installs of this package, where `instanceof` does not. */
export function isHarnessError(error: unknown): error is HarnessError {
  return typeof error === "object" && error !== null && MARK in error;
}
