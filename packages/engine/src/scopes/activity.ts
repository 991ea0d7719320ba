import type { Clock } from "@awf/core";

/**
 * - `code`: the workflow's own code, between `wf` calls.
 * - `work`: something short of awf's own, such as a write.
 * - `effect`: a function of the workflow's that awf called, such as a step or a hook.
 * - `turn`: something long of awf's own, such as a harness turn or an agent's question at the prompt.
 * - `prompt`: the workflow's own question at the prompt, which a later attempt can ask again for free.
 * - `replay`: the replay has a result to hand back, or is giving the code time.
 */
export type ActivityKind = "code" | "work" | "effect" | "turn" | "prompt" | "replay";

/**
 * Counts what an attempt is busy with. With nothing under way, the attempt is only waiting for
 * input or a timer.
 */
export class Activity {
  readonly #clock: Clock;
  readonly #counts: Record<ActivityKind, number> = {
    code: 0,
    work: 0,
    effect: 0,
    turn: 0,
    prompt: 0,
    replay: 0,
  };
  readonly #blocked = new Set<() => void>();
  readonly #idle = new Set<() => void>();
  #onIdle: (() => void) | undefined;
  #onLeave: (() => void) | undefined;
  #isRecheckDue = false;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Whether the workflow's own code is running, or waits for something that awf cannot see. */
  get inCode(): boolean {
    return this.#counts.code + this.#counts.effect > 0;
  }

  /** Whether every branch is blocked in a `wf` call, though steps and turns may be under way. */
  get blocked(): boolean {
    return this.#counts.code + this.#counts.work === 0;
  }

  /** Whether a short task of awf's own, such as a write, is under way. */
  get working(): boolean {
    return this.#counts.work > 0;
  }

  /** Whether anything is under way whose result is to be recorded. */
  get busy(): boolean {
    return this.wouldLoseWork || this.#counts.prompt > 0;
  }

  /** Whether ending the attempt now would cut anything short. */
  get wouldLoseWork(): boolean {
    return this.#counts.work + this.#counts.effect + this.#counts.turn > 0;
  }

  /** Counts `doing` as under way, until the returned function is called. */
  enter(doing: ActivityKind): () => void {
    this.#counts[doing]++;
    return () => {
      this.#counts[doing]--;
      if (doing !== "replay") this.#onLeave?.();
      this.recheck();
    };
  }

  async during<Value>(doing: ActivityKind, run: () => Value | PromiseLike<Value>): Promise<Value> {
    const leave = this.enter(doing);
    try {
      return await run();
    } finally {
      leave();
    }
  }

  /** Counts `run` as busy time, so that neither a replay nor a test's clock moves on meanwhile. */
  whileGitRuns<Value>(run: () => Promise<Value>): Promise<Value> {
    return this.during("code", () => this.during("work", run));
  }

  /** Resolves when every branch is next blocked in a `wf` call, though turns may be under way. */
  whenBlocked(): Promise<undefined> {
    return new Promise((resolve) => {
      this.#blocked.add(() => resolve(undefined));
      this.recheck();
    });
  }

  /** Resolves the next time that nothing at all is under way. */
  whenIdle(): Promise<undefined> {
    return new Promise((resolve) => {
      this.#idle.add(() => resolve(undefined));
      this.recheck();
    });
  }

  /** `listener` is called whenever the attempt becomes idle. */
  onIdle(listener: () => void): void {
    this.#onIdle = listener;
  }

  /** `listener` is called whenever an activity other than `replay` ends. */
  onLeave(listener: () => void): void {
    this.#onLeave = listener;
  }

  /**
   * Checks whether the attempt is blocked or idle. The check waits for pending promises to settle,
   * because the counts briefly dip between two of them.
   */
  recheck(): void {
    if (this.#isRecheckDue || !this.blocked) return;
    if (this.#blocked.size === 0 && !(this.#onIdle && this.#isIdle)) return;
    this.#isRecheckDue = true;
    this.#clock.at(this.#clock.now(), this.#wakeWaiters);
  }

  /** Only of use once `blocked` holds. */
  get #isIdle(): boolean {
    return (
      this.#counts.effect + this.#counts.turn + this.#counts.prompt + this.#counts.replay === 0
    );
  }

  readonly #wakeWaiters = (): void => {
    this.#isRecheckDue = false;
    if (!this.blocked || (this.#blocked.size === 0 && !this.#isIdle)) return;
    // Wake one kind of waiter at a time, because each may start work that the next kind has to see.
    const waiters = this.#blocked.size > 0 ? this.#blocked : this.#idle;
    if (waiters.size === 0) return void this.#onIdle?.();
    for (const resolve of waiters) resolve();
    waiters.clear();
    this.recheck();
  };
}
