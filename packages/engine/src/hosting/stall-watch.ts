import { type Clock, formatDuration } from "@awf/core";
import type { Failure, HarnessProcess } from "@awf/harness";
import { runningClock } from "../clocks/running-clock.ts";
import { linkedTo, OVER } from "../scopes/signals.ts";

export interface Watched {
  /** Aborts with the signal that was given, and on a stall. */
  readonly signal: AbortSignal;
  /** The failure to report, if a stall aborted `signal`. */
  stall(): Failure | undefined;
  stop(): void;
}

/** Notices a harness that has been silent for too long, unless the harness is waiting for awf. */
export class StallWatch {
  readonly #clock: Clock;
  readonly #limitMs: number | undefined;
  readonly #unanswered = new Set<unknown>();
  #lastActivityAt = 0;

  constructor(clock: Clock, limitMs: number | undefined) {
    this.#clock = runningClock(clock);
    this.#limitMs = limitMs;
  }

  /** `process`, with each line that it prints counted as a sign of life. */
  tap(process: HarnessProcess): HarnessProcess {
    // Not a generator, because leaving one loop over the lines must not close them for the next.
    const iterate = (): AsyncIterator<string> => {
      const source = process.lines[Symbol.asyncIterator]();
      return { next: () => source.next().finally(() => this.noteActivity()) };
    };
    return { ...process, lines: { [Symbol.asyncIterator]: iterate } };
  }

  /** Notes that the harness is waiting for awf to answer `request`. Call `answered` when it has. */
  noteRequest(request: unknown): void {
    this.#unanswered.add(request);
  }

  answered(request: unknown): void {
    this.#unanswered.delete(request);
    this.noteActivity();
  }

  watch(signal: AbortSignal): Watched {
    const limit = this.#limitMs;
    const controller = linkedTo(signal);
    let stalled = false;
    let cancel: (() => void) | undefined;
    const check = (): void => {
      if (limit === undefined) return;
      if (this.#unanswered.size > 0) this.noteActivity();
      stalled = this.#lastActivityAt + limit <= this.#clock.now();
      if (stalled) controller.abort(OVER);
      else cancel = this.#clock.at(this.#lastActivityAt + limit, check);
    };
    this.#unanswered.clear();
    this.noteActivity();
    check();

    const reason = `the harness showed no sign of life for ${formatDuration(limit ?? 0)} (stallTimeout in awf.config.ts)`;
    return {
      signal: controller.signal,
      stall: () => (stalled && !signal.aborted ? { reason, retryable: true } : undefined),
      stop: () => cancel?.(),
    };
  }

  /** Notes that the harness was seen to do something. */
  noteActivity(): void {
    this.#lastActivityAt = this.#clock.now();
  }
}
