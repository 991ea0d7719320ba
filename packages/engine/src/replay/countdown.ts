import type { Clock } from "@awf/core";
import { runningClock } from "../clocks/running-clock.ts";
import type { Activity } from "../scopes/activity.ts";

/**
 * A timer that replay uses. The attempt is not idle while a countdown runs, so it does not park.
 */
export class Countdown {
  /** The countdown has run out, and has not been reset since. */
  over = false;
  readonly #clock: Clock;
  readonly #activity: Activity;
  readonly #ms: number;
  readonly #onOver: () => void;
  #stop: (() => void) | undefined;
  #closed = false;

  constructor(clock: Clock, activity: Activity, ms: number, onOver: () => void) {
    this.#clock = runningClock(clock);
    this.#activity = activity;
    this.#ms = ms;
    this.#onOver = onOver;
  }

  get running(): boolean {
    return this.#stop !== undefined;
  }

  /** Does nothing if the countdown is running or over. */
  start(): void {
    if (this.running || this.over || this.#closed) return;
    const leave = this.#activity.enter("replay");
    const cancel = this.#clock.at(this.#clock.now() + this.#ms, () => {
      this.#stop = undefined;
      this.over = true;
      this.#onOver();
      leave();
    });
    this.#stop = () => {
      cancel();
      leave();
    };
  }

  restartIfOver(): void {
    this.over = false;
    this.start();
  }

  reset(): void {
    this.#stop?.();
    this.#stop = undefined;
    this.over = false;
  }

  close(): void {
    this.#closed = true;
    this.reset();
  }
}
