import type { Clock } from "@awf/core";
import { earliest } from "@awf/core/internal";

/** A clock that knows its next timer, which is when a parked run must be woken. */
export class WatchedClock implements Clock {
  readonly #clock: Clock;
  readonly #timers = new Set<{ readonly time: number }>();
  readonly #afterFiring: () => void;

  constructor(clock: Clock, afterFiring: () => void) {
    this.#clock = clock;
    this.#afterFiring = afterFiring;
  }

  get next(): number | undefined {
    return [...this.#timers].reduce<number | undefined>(
      (first, { time }) => earliest(first, time),
      undefined,
    );
  }

  now(): number {
    return this.#clock.now();
  }

  pausedMs(): number {
    return this.#clock.pausedMs?.() ?? 0;
  }

  at(time: number, fire: () => void): () => void {
    const timer = { time };
    this.#timers.add(timer);
    const cancel = this.#clock.at(time, () => {
      this.#timers.delete(timer);
      fire();
      this.#afterFiring();
    });
    return () => {
      this.#timers.delete(timer);
      cancel();
    };
  }
}
