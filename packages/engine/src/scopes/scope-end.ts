import { AwfError } from "@awf/core";

const MARK = Symbol.for("awf.scope-end");

export type EndCause =
  /** The scope's code returned, with calls still under way. */
  | "returned"
  | "timed-out"
  /** The scope's code, or a sibling in `parallel`, threw. */
  | "cancelled"
  /** The scope's item is being rewound, and its function will be called again. */
  | "rewound"
  /** The whole attempt is ending for good. */
  | "attempt-ended"
  /** The attempt is ending, and a later one goes on from here: the code must not notice. */
  | "suspended";

/** The abort reason of every scope, and what a `wf` call rejects with once its scope has ended. */
export class ScopeEnd extends AwfError {
  override readonly name: string = "ScopeEnd";
  readonly why: EndCause;

  constructor(why: EndCause, message: string) {
    // Skip the stack trace. Every scope makes a `ScopeEnd` as it returns, and the stack would show
    // only awf.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(why === "timed-out" ? "timed-out" : "scope-ended", message);
    Error.stackTraceLimit = stackTraceLimit;
    this.why = why;
    Object.defineProperty(this, MARK, { value: true });
  }
}

export function isScopeEnd(error: unknown): error is ScopeEnd {
  return typeof error === "object" && error !== null && MARK in error;
}
