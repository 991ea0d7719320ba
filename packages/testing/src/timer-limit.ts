import type { Entry } from "@awf/core";

/** `maxTimers`: counts the times that the clock moves on to one of the workflow's timers. */
export class TimerLimit {
  readonly #most: number;
  /** When each timer is due, by its step. */
  readonly #pending = new Map<string, number>();
  #fired = 0;

  constructor(most: number) {
    if (!Number.isInteger(most) || most < 0)
      throw new Error("`maxTimers` must be a whole number, from 0.");
    this.#most = most;
  }

  hear(entry: Entry): void {
    if (entry.type === "timer-set") this.#pending.set(entry.step, entry.time);
    if (entry.type === "timer-cancelled") this.#pending.delete(entry.step);
    if (entry.type !== "race-won") return;
    // The durations of a race end with it.
    for (const step of this.#pending.keys())
      if (step.startsWith(`${entry.step}:`)) this.#pending.delete(step);
  }

  /** Whether the clock may move on to `time`. Ask once for each move. */
  allows(time: number): boolean {
    return ![...this.#pending.values()].includes(time) || ++this.#fired <= this.#most;
  }
}
