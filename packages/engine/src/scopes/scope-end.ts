import { AwfError } from "@awf/core";

const MARK = Symbol.for("awf.scope-end");

export type EndCause =
  /** Its code returned, with calls still under way. */
  | "returned"
  | "timed-out"
  /** Its code, or a sibling in `parallel`, threw. */
  | "cancelled"
  /** Its item is being rewound, and a new call of the item's function takes its place. */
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
    // Every scope makes one as it returns, and its stack would be all awf's own.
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
