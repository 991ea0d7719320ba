import type { Clock } from "@awf/core";
import { runningClock } from "../clocks/running-clock.ts";

/**
 * Measures an operation's working time. The clock can be stopped, because waiting for a person is
 * not work. Time for which the process was paused does not count either.
 */
export class TurnClock {
  readonly #wall: Clock;
  readonly #running: Clock;
  readonly #onExpiry: () => void;
  /** This and `#stoppedAt` are times on the `#running` clock. */
  #expiresAt: number | undefined;
  #stops = 0;
  #stoppedAt = 0;
  #cancel: (() => void) | undefined;

  constructor(clock: Clock, deadline: number | undefined, onExpiry: () => void) {
    this.#wall = clock;
    this.#running = runningClock(clock);
    this.#expiresAt = deadline === undefined ? undefined : deadline - this.#pausedMs;
    this.#onExpiry = onExpiry;
    this.#arm();
  }

  /** When the time runs out, if the clock runs from now on. */
  get deadline(): number | undefined {
    if (this.#expiresAt === undefined) return undefined;
    return this.#expiresAt + this.#pausedMs + (this.#stops === 0 ? 0 : this.#stoppedMs);
  }

  /** Expires now if the time is up, so no turn starts in the moment before the timer fires. */
  check(): void {
    if ((this.deadline ?? Infinity) <= this.#wall.now()) this.#onExpiry();
  }

  /** Moves the deadline out by as long as `wait` takes. Waits may overlap. */
  async stoppedDuring<Value>(wait: () => Promise<Value>): Promise<Value> {
    if (this.#stops++ === 0) this.#stoppedAt = this.#running.now();
    this.#cancel?.();
    try {
      return await wait();
    } finally {
      if (--this.#stops === 0 && this.#expiresAt !== undefined) {
        this.#expiresAt += this.#stoppedMs;
        this.#arm();
      }
    }
  }

  dispose(): void {
    this.#cancel?.();
    this.#expiresAt = undefined;
  }

  get #pausedMs(): number {
    return this.#wall.pausedMs?.() ?? 0;
  }

  get #stoppedMs(): number {
    return this.#running.now() - this.#stoppedAt;
  }

  #arm(): void {
    if (this.#expiresAt !== undefined)
      this.#cancel = this.#running.at(this.#expiresAt, this.#onExpiry);
  }
}
