import type { Clock } from "@awf/core";
import { earliest } from "@awf/core/internal";

interface Timer {
  readonly time: number;
  fire(): void;
  cancel(): void;
}

/**
 * A clock that knows when its next timer is due, which is when a parked run must be woken. Timers
 * fire in order of time. Timers for the same moment fire in the order in which they were set.
 */
export class WatchedClock implements Clock {
  readonly #clock: Clock;
  readonly #timers = new Set<Timer>();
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
    const timer: Timer = { time, fire, cancel: this.#clock.at(time, () => this.#onDue(timer)) };
    this.#timers.add(timer);
    return () => {
      this.#timers.delete(timer);
      timer.cancel();
    };
  }

  /**
   * Fires the earliest timer, which may not be `due`, because Node may run two timeouts for the
   * same moment in either order.
   */
  #onDue(due: Timer): void {
    let first: Timer | undefined;
    for (const timer of this.#timers) if (!first || timer.time < first.time) first = timer;
    if (!first) return;
    if (first !== due) {
      first.cancel();
      due.cancel = this.#clock.at(due.time, () => this.#onDue(due));
    }
    this.#timers.delete(first);
    first.fire();
    this.#afterFiring();
  }
}
