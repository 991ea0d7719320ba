import type { Clock } from "@awf/core";

/** A warm turn starts many times faster than a cold one, but an idle process holds much memory. */
const IDLE_MS = 30_000;

export interface Releasable {
  release(): Promise<void>;
}

/** The harness processes that are between turns. Each goes after a while, or to make room. */
export class WarmPool {
  readonly #clock: Clock;
  readonly #size: number;
  /** Longest idle first, each with what cancels its timer. */
  readonly #idle = new Map<Releasable, () => void>();
  readonly #busy = new Set<Releasable>();

  constructor(clock: Clock, size: number) {
    this.#clock = clock;
    this.#size = size;
  }

  /** Resolves when there is room for `holder`'s process, or no idle one is left to make it. */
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
