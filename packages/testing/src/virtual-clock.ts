import type { Clock } from "@awf/core";

interface Timer {
  readonly time: number;
  fire(): void;
}

/** Time moves only when it is told to. Timers for one moment fire in the order they were set. */
export class VirtualClock implements Clock {
  #now: number;
  readonly #timers = new Set<Timer>();

  constructor(start: number) {
    this.#now = start;
  }

  now(): number {
    return this.#now;
  }

  at(time: number, fire: () => void): () => void {
    const timer = { time, fire };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  /** Fires the earliest timer that is set for `limit` or sooner, and says whether there was one. */
  fireNext(limit: number = Infinity): boolean {
    let next: Timer | undefined;
    for (const timer of this.#timers) {
      if (timer.time <= limit && timer.time < (next?.time ?? Infinity)) next = timer;
    }
    if (!next) return false;
    this.#timers.delete(next);
    this.#now = Math.max(this.#now, next.time);
    next.fire();
    return true;
  }
}
