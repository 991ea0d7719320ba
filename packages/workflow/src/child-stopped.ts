const MARK = Symbol.for("awf.child-stopped");

/**
 * The error that `wf.call` rejects with when the child workflow calls `wf.stop`.
 *
 * @example
 * ```ts
 * if (error instanceof ChildStoppedError) wf.log(`Skipped ${error.key}: ${error.reason}`);
 * ```
 */
export class ChildStoppedError extends Error {
  /** Always `"ChildStoppedError"`. */
  override readonly name: string = "ChildStoppedError";
  /** The key of the call. A nested call has the outer keys in front, as in `auth/tests`. */
  readonly key: string;
  /** The reason that the child gave to `wf.stop`. */
  readonly reason: string;

  /** awf makes these errors. Your code only needs to catch them. */
  constructor(key: string, reason: string) {
    super(`The child ${key} stopped: ${reason}`);
    this.key = key;
    this.reason = reason;
  }

  static {
    // On the prototype, since a replay rebuilds the error without calling its constructor.
    Object.defineProperty(ChildStoppedError.prototype, MARK, { value: true });
  }

  /** Makes `instanceof` work even if the error came from another copy of this package. */
  static override [Symbol.hasInstance](error: unknown): error is ChildStoppedError {
    return typeof error === "object" && error !== null && MARK in error;
  }
}
