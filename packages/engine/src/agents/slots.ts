import { linkedTo, OVER } from "../scopes/signals.ts";

/**
 * A semaphore that limits how many agents work at once. Slots are granted first come, first served.
 * p-limit does not fit: it cannot cancel a wait, or lend out a slot in the middle of a task.
 */
export class Slots {
  #free: number;
  readonly #waiting = new Set<() => void>();

  constructor(size: number) {
    this.#free = size;
  }

  /** Resolves to false if `signal` aborts before a slot is free. */
  take(signal: AbortSignal): Promise<boolean> {
    if (signal.aborted) return Promise.resolve(false);
    if (this.#free > 0) {
      this.#free--;
      return Promise.resolve(true);
    }
    return new Promise((resolve) => {
      const settle = (granted: boolean): void => {
        this.#waiting.delete(grant);
        signal.removeEventListener("abort", abandon);
        resolve(granted);
      };
      const grant = (): void => settle(true);
      const abandon = (): void => settle(false);
      this.#waiting.add(grant);
      signal.addEventListener("abort", abandon);
    });
  }

  give(): void {
    const [next] = this.#waiting;
    if (next) next();
    else this.#free++;
  }
}

/**
 * One turn's use of a slot. A waiting turn gives its slot up, so the limit cannot cause a deadlock.
 */
export class SlotClaim {
  readonly #slots: Slots;
  readonly #over: AbortController;
  #held = false;
  #waits = 0;

  constructor(slots: Slots, signal: AbortSignal) {
    this.#slots = slots;
    this.#over = linkedTo(signal);
  }

  async take(): Promise<void> {
    if (!(await this.#slots.take(this.#over.signal))) return;
    if (this.#held || this.#waits > 0 || this.#over.signal.aborted) this.#slots.give();
    else this.#held = true;
  }

  async without<Value>(wait: () => Promise<Value>): Promise<Value> {
    this.#waits++;
    this.#give();
    try {
      return await wait();
    } finally {
      if (--this.#waits === 0) await this.take();
    }
  }

  end(): void {
    this.#over.abort(OVER);
    this.#give();
  }

  #give(): void {
    if (this.#held) this.#slots.give();
    this.#held = false;
  }
}
