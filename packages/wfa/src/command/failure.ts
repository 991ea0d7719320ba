const FAILURE = Symbol.for("awf.wfa.failure");

/** Ends a call that has no answer from the run. */
export class Failure extends Error {
  readonly exit: 1 | 2;

  constructor(exit: 1 | 2, message: string) {
    super(message);
    this.exit = exit;
    Object.defineProperty(this, FAILURE, { value: true });
  }
}

export function isFailure(error: unknown): error is Failure {
  return typeof error === "object" && error !== null && FAILURE in error;
}

export function usageError(problem: string): Failure {
  return new Failure(2, `usage: ${problem}`);
}

export function refusal(code: "too-large" | "unreachable", problem: string): Failure {
  return new Failure(1, `${code}: ${problem}`);
}
