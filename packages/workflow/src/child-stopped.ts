const MARK = Symbol.for("awf.child-stopped");

/**
 * What `wf.call` rejects with when the child calls `wf.stop`.
 *
 * @example
 * if (error instanceof ChildStoppedError) wf.log(`Skipped ${error.key}: ${error.reason}`);
 */
export class ChildStoppedError extends Error {
  override readonly name: string = "ChildStoppedError";
  /** The call's key, after those of the calls around it: `auth/tests`. */
  readonly key: string;
  /** What the child gave `wf.stop`. */
  readonly reason: string;

  constructor(key: string, reason: string) {
    super(`The child ${key} stopped: ${reason}`);
    this.key = key;
    this.reason = reason;
  }

  static {
    // On the prototype, since a replay rebuilds the error without calling its constructor.
    Object.defineProperty(ChildStoppedError.prototype, MARK, { value: true });
  }

  /** `instanceof` holds across duplicate installs. */
  static override [Symbol.hasInstance](error: unknown): error is ChildStoppedError {
    return typeof error === "object" && error !== null && MARK in error;
  }
}
