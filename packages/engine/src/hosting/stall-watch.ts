import { type Clock, formatDuration } from "@awf/core";
import type { Failure, HarnessProcess } from "@awf/harness";
import { runningClock } from "../clocks/running-clock.ts";
import { linkedTo, OVER } from "../scopes/signals.ts";

export interface Watched {
  /** Aborts with the signal that was given, and on a stall. */
  readonly signal: AbortSignal;
  /** Why it aborted, if that was a stall. */
  stall(): Failure | undefined;
  stop(): void;
}

/** Notices a harness that has shown no sign of life for too long, unless it is waiting for us. */
export class StallWatch {
  readonly #clock: Clock;
  readonly #limitMs: number | undefined;
  readonly #owed = new Set<unknown>();
  #lastSign = 0;

  constructor(clock: Clock, limitMs: number | undefined) {
    this.#clock = runningClock(clock);
    this.#limitMs = limitMs;
  }

  /** `process`, with each line that it prints counted as a sign of life. */
  tap(process: HarnessProcess): HarnessProcess {
    // No generator: leaving one loop over the lines must not close them for the next.
    const iterate = (): AsyncIterator<string> => {
      const source = process.lines[Symbol.asyncIterator]();
      return { next: () => source.next().finally(() => this.sign()) };
    };
    return { ...process, lines: { [Symbol.asyncIterator]: iterate } };
  }

  /** The harness waits for our answer to `request`, until `answered` is called with it. */
  owe(request: unknown): void {
    this.#owed.add(request);
  }

  answered(request: unknown): void {
    this.#owed.delete(request);
    this.sign();
  }

  watch(signal: AbortSignal): Watched {
    const limit = this.#limitMs;
    const controller = linkedTo(signal);
    let stalled = false;
    let cancel: (() => void) | undefined;
    const check = (): void => {
      if (limit === undefined) return;
      if (this.#owed.size > 0) this.sign();
      stalled = this.#lastSign + limit <= this.#clock.now();
      if (stalled) controller.abort(OVER);
      else cancel = this.#clock.at(this.#lastSign + limit, check);
    };
    this.#owed.clear();
    this.sign();
    check();

    const reason = `the harness showed no sign of life for ${formatDuration(limit ?? 0)} (stallTimeout in awf.config.ts)`;
    return {
      signal: controller.signal,
      stall: () => (stalled && !signal.aborted ? { reason, retryable: true } : undefined),
      stop: () => cancel?.(),
    };
  }

  /** The harness was seen to do something. */
  sign(): void {
    this.#lastSign = this.#clock.now();
  }
}
