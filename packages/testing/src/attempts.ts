import type { Clock, LaterAttempt, RunRecord, RunState, Store } from "@awf/core";
import { holdOf, isSuspension, wakeTimeOf } from "@awf/core/internal";
import {
  type AgentHost,
  type Attempt,
  type AttemptOptions,
  type AttemptResult,
  startAttempt,
  type Workspace,
} from "@awf/engine";
import type { Probe } from "@awf/engine/internal";
import type { VirtualClock } from "./virtual-clock.ts";

/** Stands in for an attempt's process: everything through which the attempt reaches the outside. */
export interface Process {
  readonly store: Store;
  readonly clock: Clock;
  readonly host: AgentHost;
  readonly workspace?: Workspace;
  readonly probe?: Probe;
  /** Resolves if the attempt is killed. */
  readonly died?: Promise<void>;
}

export interface AttemptsSetup {
  readonly options: Omit<AttemptOptions, keyof Process | "later">;
  /** The run as another process sees it. */
  readonly record: RunRecord;
  readonly store: Store;
  readonly clock: VirtualClock;
  /** A killed attempt is followed by a wake, in place of a `--continue`. */
  readonly wakesAfterCrash?: boolean;
  /** The test ends itself after this many timers, so it may wake that often with no input. */
  readonly maxTimers?: number;
  spawn(): Process;
}

/** How often a run may wake with no input in between: over a year of daily reminders. */
const MOST_IDLE_WAKES = 400;

/** Starts a run's attempts one after another, as `awf tick --watch` would. */
export class Attempts {
  readonly #setup: AttemptsSetup;
  #live: Attempt | "starting" | undefined;
  #stopped: string | undefined;
  #recheck: (() => void) | undefined;

  constructor(setup: AttemptsSetup) {
    this.#setup = setup;
  }

  get inCode(): boolean {
    return this.#live === "starting" || this.#live?.inCode === true;
  }

  get parked(): boolean {
    return this.#recheck !== undefined;
  }

  /** Gives the last attempt's result, once the run has ended or was stopped while parked. */
  async run(first: LaterAttempt | "when-due" | undefined): Promise<AttemptResult> {
    const { record, maxTimers = 0 } = this.#setup;
    if (first === "when-due") {
      const due = record.state.ending?.outcome === "parked" && (await this.#due());
      return due ? this.run({ how: "wake", after: record.state.attempt }) : resultOf(record.state);
    }
    let later = first;
    for (let idleWakes = 0; idleWakes <= MOST_IDLE_WAKES + maxTimers; ) {
      const result = await this.#attempt(later);
      if (result === "died") {
        later = await this.#afterCrash(later);
        const { ending, usage } = record.state;
        if (ending && !isSuspension(ending)) return { ending, usage };
      } else if (result.next) {
        later = result.next;
      } else if (result.ending.outcome === "parked" && (await this.#due())) {
        idleWakes = record.state.hasNewInput ? 0 : idleWakes + 1;
        later = { how: "wake", after: record.state.attempt };
      } else return result;
    }
    throw new Error(
      `The run woke ${MOST_IDLE_WAKES} times with no input: this looks like an endless loop. Send what it waits for, or give the test \`maxTimers\` or a \`timeout\`.`,
    );
  }

  /** Cancels the live attempt, and starts no other. */
  stop(reason: string): void {
    this.#stopped ??= reason;
    if (this.#live !== "starting") this.#live?.cancel(reason);
    this.#recheck?.();
  }

  /** As `stop`, but leaves the run as it stands: parked, or else interrupted. */
  suspend(reason: string): void {
    if (this.#live !== "starting") this.#live?.interrupt(reason);
    this.stop(reason);
  }

  async #attempt(later: LaterAttempt | undefined): Promise<AttemptResult | "died"> {
    const { died, ...process } = this.#setup.spawn();
    const live = async (): Promise<AttemptResult> => {
      const options = { ...this.#setup.options, ...process, later, followsRestarts: true };
      const attempt = await startAttempt(options);
      this.#live = attempt;
      if (this.#stopped !== undefined) attempt.cancel(this.#stopped);
      return attempt.ended;
    };
    this.#live = "starting";
    try {
      return await (died ? Promise.race([live(), died.then(() => "died" as const)]) : live());
    } finally {
      this.#live = undefined;
    }
  }

  async #afterCrash(tried: LaterAttempt | undefined): Promise<LaterAttempt | undefined> {
    const { record } = this.#setup;
    await record.catchUp();
    if (record.state.attempt === 0) return tried;
    await record.submit({ type: "mark-interrupted", of: record.state.attempt });
    return this.#setup.wakesAfterCrash
      ? { how: "wake", after: record.state.attempt }
      : { how: "continue" };
  }

  /** Waits until the parked run should be woken. False if `stop` is called first. */
  async #due(): Promise<boolean> {
    const { record, store, clock } = this.#setup;
    for (;;) {
      const changed = new Promise<void>((resolve) => {
        this.#recheck = resolve;
      });
      const cancels = [store.watch(() => this.#recheck?.())];
      try {
        await record.catchUp();
        if (this.#stopped !== undefined) return false;
        // The code cannot change within a test, so a held run is woken only for new input.
        const backsOff = holdOf(record.state) && !record.state.hasNewInput;
        const time = backsOff ? undefined : wakeTimeOf(record.state);
        if (time !== undefined && time <= clock.now()) return true;
        if (time !== undefined) cancels.push(clock.at(time, () => this.#recheck?.()));
        await changed;
      } finally {
        this.#recheck = undefined;
        for (const cancel of cancels) cancel();
      }
    }
  }
}

/** How the run's last attempt ended. */
export function resultOf({ ref, ending, usage }: RunState): AttemptResult {
  if (!ending) throw new Error(`${ref} is still running. Await the earlier test first.`);
  return { ending, usage };
}
