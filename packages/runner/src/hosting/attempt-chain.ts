import type { LaterAttempt } from "@awf/core";
import type { Attempt, AttemptResult } from "@awf/engine";

type Stop = (attempt: Attempt) => void;

/** This process's attempts, as if they were one: an attempt that ends to rewind is followed at once. */
export class AttemptChain {
  /** The last attempt's result. Rejects only if a next attempt cannot start. */
  readonly ended: Promise<AttemptResult>;
  #current: Attempt;
  /** An attempt that is already ending ignores it, so the next one is told too. */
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
    this.#tell((attempt) => attempt.cancel(reason));
  }

  interrupt(reason: string): void {
    this.#tell((attempt) => attempt.interrupt(reason));
  }

  fail(error: unknown): void {
    this.#tell((attempt) => attempt.fail(error));
  }

  #tell(stop: Stop): void {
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
