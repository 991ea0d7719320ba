const MARK = Symbol.for("awf.nobody-answered");

/**
 * The error that `wf.agents.human` rejects with if nobody answers, unless you gave
 * `suppress: true`.
 */
export class NobodyAnsweredError extends Error {
  /** Always `"NobodyAnsweredError"`. */
  override readonly name: string = "NobodyAnsweredError";

  /** awf makes these errors. Your code only needs to catch them. */
  constructor(message: string) {
    super(message);
  }

  static {
    // On the prototype, since a replay rebuilds the error without calling its constructor.
    Object.defineProperty(NobodyAnsweredError.prototype, MARK, { value: true });
  }

  /** Makes `instanceof` work even if the error came from another copy of this package. */
  static override [Symbol.hasInstance](error: unknown): boolean {
    return typeof error === "object" && error !== null && MARK in error;
  }
}
