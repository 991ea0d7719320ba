import type { Clock } from "@awf/core";

/** An operation's working time. It can be stopped, since waiting for a person is not work. */
export class TurnClock {
  readonly #clock: Clock;
  readonly #onExpiry: () => void;
  #deadline: number | undefined;
  #stops = 0;
  #stoppedAt = 0;
  #cancel: (() => void) | undefined;

  constructor(clock: Clock, deadline: number | undefined, onExpiry: () => void) {
    this.#clock = clock;
    this.#deadline = deadline;
    this.#onExpiry = onExpiry;
    this.#arm();
  }

  /** When the time runs out, if the clock runs from now on. */
  get deadline(): number | undefined {
    if (this.#deadline === undefined || this.#stops === 0) return this.#deadline;
    return this.#deadline + this.#clock.now() - this.#stoppedAt;
  }

  /** Expires now if the time is up, so no turn starts in the moment before the timer fires. */
  check(): void {
    if ((this.deadline ?? Infinity) <= this.#clock.now()) this.#onExpiry();
  }

  /** Moves the deadline out by as long as `wait` takes. Waits may overlap. */
  async stoppedDuring<Value>(wait: () => Promise<Value>): Promise<Value> {
    if (this.#stops++ === 0) this.#stoppedAt = this.#clock.now();
    this.#cancel?.();
    try {
      return await wait();
    } finally {
      const { deadline } = this;
      if (--this.#stops === 0) {
        this.#deadline = deadline;
        this.#arm();
      }
    }
  }

  dispose(): void {
    this.#cancel?.();
    this.#deadline = undefined;
  }

  #arm(): void {
    if (this.#deadline !== undefined) this.#cancel = this.#clock.at(this.#deadline, this.#onExpiry);
  }
}
