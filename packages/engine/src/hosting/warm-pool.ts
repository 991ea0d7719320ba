import type { Clock } from "@awf/core";

/** A warm turn starts many times faster than a cold one, but an idle process holds much memory. */
const IDLE_MS = 30_000;

export interface Releasable {
  release(): Promise<void>;
}

/**
 * The harness processes that are between turns. Each is ended after a while, or sooner to make
 * room.
 */
export class WarmPool {
  readonly #clock: Clock;
  readonly #size: number;
  /** Longest idle first, each with the function that cancels its timer. */
  readonly #idle = new Map<Releasable, () => void>();
  readonly #busy = new Set<Releasable>();

  constructor(clock: Clock, size: number) {
    this.#clock = clock;
    this.#size = size;
  }

  /** Makes room for `holder`'s process by ending an idle one, if the pool is full and has one. */
  async use(holder: Releasable): Promise<void> {
    this.forget(holder);
    this.#busy.add(holder);
    const [oldest] = this.#idle.keys();
    if (oldest && this.#busy.size + this.#idle.size > this.#size) await oldest.release();
  }

  rest(holder: Releasable, forMs: number = IDLE_MS): void {
    this.forget(holder);
    this.#idle.set(
      holder,
      this.#clock.at(this.#clock.now() + forMs, () => void holder.release()),
    );
  }

  forget(holder: Releasable): void {
    this.#idle.get(holder)?.();
    this.#idle.delete(holder);
    this.#busy.delete(holder);
  }
}
