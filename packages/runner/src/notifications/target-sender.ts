import { messageOf } from "@awf/core";
import { type Delay, type DeliveryContext, deliverTo } from "./deliver-to.ts";
import type { Target } from "./target.ts";

/** A busy run changes the record all the time, so changes are gathered for this long. */
const GATHER_MS = 200;
/** Long waits are split up, because a timer does not count the time that a machine sleeps. */
const LONGEST_WAIT_MS = 30_000;
const AFTER_RECORD_ERROR_MS = 30_000;

/**
 * Keeps one target up to date until `stop` aborts. Each target has a sender, so none delays
 * another.
 */
export class TargetSender {
  /** Why notifications were still pending after the latest pass. */
  delay: Delay | undefined;
  readonly #target: Target;
  readonly #context: DeliveryContext;
  readonly #onFlushed: (newDelay?: Delay) => void;
  #flushing: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #hasChanges = false;
  #hasFailed = false;

  constructor(target: Target, context: DeliveryContext, onFlushed: (newDelay?: Delay) => void) {
    this.#target = target;
    this.#context = context;
    this.#onFlushed = onFlushed;
    context.stop.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  get isFlushing(): boolean {
    return this.#flushing !== undefined;
  }

  /**
   * Call when the record has changed. A target that is already waiting for a timer keeps that
   * timer.
   */
  notice(): void {
    if (this.#flushing) this.#hasChanges = true;
    else if (!this.#timer) this.#flushIn(GATHER_MS);
  }

  /** Sends what is pending. Resolves after a pass that began after this call. Never rejects. */
  async flush(): Promise<void> {
    await this.#flushing;
    this.#flushing ??= this.#deliver();
    return this.#flushing;
  }

  async #deliver(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#hasChanges = false;
    const delay = await deliverTo(this.#target, this.#context, this.delay).catch((error): Delay => {
      if (!this.#hasFailed && !this.#context.stop.aborted)
        this.#context.warn(`${this.#target.name} must wait for the record: ${messageOf(error)}`);
      this.#hasFailed = true;
      return { by: "backoff", until: Date.now() + AFTER_RECORD_ERROR_MS };
    });
    const isNew = delay !== this.delay;
    this.delay = delay;
    this.#flushing = undefined;
    if (delay?.by === "another-process") this.#flushIn(GATHER_MS);
    else if (delay?.until !== undefined) this.#flushIn(delay.until - Date.now());
    else if (this.#hasChanges) this.#flushIn(GATHER_MS);
    this.#onFlushed(isNew ? delay : undefined);
  }

  #flushIn(ms: number): void {
    if (this.#context.stop.aborted) return;
    this.#timer = setTimeout(() => void this.flush(), Math.max(1, Math.min(ms, LONGEST_WAIT_MS)));
  }
}
