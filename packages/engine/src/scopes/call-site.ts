/** The line of the workflow that made a `wf` call. */
export class CallSite {
  /** Whether the code has awaited the call's promise, or attached a handler to it. */
  awaited = false;
  readonly #trace: { stack?: string } = {};

  /**
   * Construct it before any `await`. `entry` is the function that the workflow called, and `frames`
   * is how much of the stack to keep.
   */
  constructor(entry?: (...given: never[]) => unknown, frames: number = Error.stackTraceLimit) {
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = frames;
    Error.captureStackTrace(this.#trace, entry ?? CallSite);
    Error.stackTraceLimit = stackTraceLimit;
  }

  /** Such as `/work/flow.ts:12`. Only right when `entry` was given. */
  get line(): string {
    const frame = this.#trace.stack?.split("\n")[1] ?? "";
    return /([^(]*?:\d+):\d+\)?$/.exec(frame.replace(/^\s*at (async )?/, ""))?.[1] ?? "its line";
  }

  /** Gives `error` this line's stack. */
  claim<Thrown extends Error>(error: Thrown): Thrown {
    error.stack = this.#trace.stack?.replace(/^.*/, () => `${error.name}: ${error.message}`);
    return error;
  }
}

/** A promise that tells its call site when it is awaited, which a plain promise cannot. */
export class WatchedPromise<Value> extends Promise<Value> {
  static override get [Symbol.species](): PromiseConstructor {
    return Promise;
  }

  site: CallSite | undefined;

  // biome-ignore lint/suspicious/noThenProperty: it is a promise
  override then<Fulfilled = Value, Rejected = never>(
    onFulfilled?: ((value: Value) => Fulfilled | PromiseLike<Fulfilled>) | null,
    onRejected?: ((reason: unknown) => Rejected | PromiseLike<Rejected>) | null,
  ): Promise<Fulfilled | Rejected> {
    if (this.site) this.site.awaited = true;
    return super.then(onFulfilled, onRejected);
  }
}
