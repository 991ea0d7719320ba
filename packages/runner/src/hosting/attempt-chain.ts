import type { LaterAttempt } from "@awf/core";
import type { Attempt, AttemptResult } from "@awf/engine";

type Stop = (attempt: Attempt) => void;

/**
 * Presents this process's attempts as one. An attempt that ends in order to rewind is followed at
 * once.
 */
export class AttemptChain {
  /** The last attempt's result. Rejects only if a next attempt cannot start. */
  readonly ended: Promise<AttemptResult>;
  #current: Attempt;
  /**
   * The first request to stop. An attempt that is already ending ignores it, so the next gets it
   * too.
   */
  #stop: Stop | undefined;

  constructor(first: Attempt, start: (later: LaterAttempt) => Promise<Attempt>) {
    this.#current = first;
    this.ended = this.#follow(start);
  }

  get current(): Attempt {
    return this.#current;
  }

  get onlyWaits(): boolean {
    return this.#current.onlyWaits;
  }

  cancel(reason: string): void {
    this.#requestStop((attempt) => attempt.cancel(reason));
  }

  interrupt(reason: string): void {
    this.#requestStop((attempt) => attempt.interrupt(reason));
  }

  fail(error: unknown): void {
    this.#requestStop((attempt) => attempt.fail(error));
  }

  #requestStop(stop: Stop): void {
    this.#stop ??= stop;
    stop(this.#current);
  }

  async #follow(start: (later: LaterAttempt) => Promise<Attempt>): Promise<AttemptResult> {
    for (;;) {
      const result = await this.#current.ended;
      if (!result.next) return result;
      this.#current = await start(result.next);
      this.#stop?.(this.#current);
    }
  }
}
