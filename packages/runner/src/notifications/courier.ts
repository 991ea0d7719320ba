import { messageOf } from "@awf/core";
import { type Delay, type DeliveryContext, deliverTo } from "./deliver-to.ts";
import type { Target } from "./target.ts";

/** A busy run changes the record all the time, so changes are gathered for this long. */
const GATHER_MS = 200;
/** Against the wall clock, so that a machine that slept does not oversleep. */
const LONGEST_WAIT_MS = 30_000;
const AFTER_RECORD_ERROR_MS = 30_000;

/** Keeps one target up to date until `stop` aborts. Each has its own, so none delays another. */
export class Courier {
  /** As of the latest look. */
  delay: Delay | undefined;
  readonly #target: Target;
  readonly #context: DeliveryContext;
  readonly #onLooked: (newDelay?: Delay) => void;
  #looking: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #hasNews = false;
  #hasFailed = false;

  constructor(target: Target, context: DeliveryContext, onLooked: (newDelay?: Delay) => void) {
    this.#target = target;
    this.#context = context;
    this.#onLooked = onLooked;
    context.stop.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  get isLooking(): boolean {
    return this.#looking !== undefined;
  }

  /** The record has changed. A target that must wait anyway keeps to its time. */
  notice(): void {
    if (this.#looking) this.#hasNews = true;
    else if (!this.#timer) this.#lookIn(GATHER_MS);
  }

  /** Resolves once a look that began after this call is over. Never rejects. */
  async look(): Promise<void> {
    await this.#looking;
    this.#looking ??= this.#deliver();
    return this.#looking;
  }

  async #deliver(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#hasNews = false;
    const delay = await deliverTo(this.#target, this.#context, this.delay).catch((error): Delay => {
      if (!this.#hasFailed && !this.#context.stop.aborted)
        this.#context.warn(`${this.#target.name} must wait for the record: ${messageOf(error)}`);
      this.#hasFailed = true;
      return { by: "backoff", until: Date.now() + AFTER_RECORD_ERROR_MS };
    });
    const isNew = delay !== this.delay;
    this.delay = delay;
    this.#looking = undefined;
    if (delay?.by === "another-process") this.#lookIn(GATHER_MS);
    else if (delay?.until !== undefined) this.#lookIn(delay.until - Date.now());
    else if (this.#hasNews) this.#lookIn(GATHER_MS);
    this.#onLooked(isNew ? delay : undefined);
  }

  #lookIn(ms: number): void {
    if (this.#context.stop.aborted) return;
    this.#timer = setTimeout(() => void this.look(), Math.max(1, Math.min(ms, LONGEST_WAIT_MS)));
  }
}
