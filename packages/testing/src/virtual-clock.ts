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

  /** When the earliest timer is due. */
  get next(): number | undefined {
    return this.#earliest(Infinity)?.time;
  }

  /** Fires the earliest timer that is set for `limit` or sooner, and says whether there was one. */
  fireNext(limit: number = Infinity): boolean {
    const next = this.#earliest(limit);
    if (!next) return false;
    this.#timers.delete(next);
    this.#now = Math.max(this.#now, next.time);
    next.fire();
    return true;
  }

  #earliest(limit: number): Timer | undefined {
    let next: Timer | undefined;
    for (const timer of this.#timers) {
      if (timer.time <= limit && timer.time < (next?.time ?? Infinity)) next = timer;
    }
    return next;
  }
}
