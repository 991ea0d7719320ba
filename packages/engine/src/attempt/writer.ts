import {
  type AttemptCommand,
  AwfError,
  type Decision,
  type Entry,
  type EntryOf,
  type RunRecord,
  type RunState,
} from "@awf/core";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import { type Gather, Gatherer } from "./gatherer.ts";

/**
 * One attempt's access to the record. Each write carries the attempt's number, which fences out a
 * superseded attempt.
 */
export class AttemptWriter {
  readonly attempt: number;
  readonly #record: RunRecord;
  readonly #gatherer: Gatherer;
  readonly #activity: Activity;
  readonly #onLost: (error: unknown) => void;

  /** `onLost` is called when this attempt can no longer write. */
  constructor(record: RunRecord, activity: Activity, onLost: (error: unknown) => void) {
    this.attempt = record.state.attempt;
    this.#record = record;
    this.#gatherer = new Gatherer(record);
    this.#activity = activity;
    this.#onLost = onLost;
  }

  get state(): RunState {
    return this.#record.state;
  }

  /**
   * Returns a refusal instead of throwing it, for callers that pass it on, such as a `wfa` command.
   */
  async submit(command: AttemptCommand): Promise<Decision> {
    try {
      const decision = await this.#activity.during("work", () =>
        this.#gatherer.submit({ ...command, attempt: this.attempt }),
      );
      const { refusal } = decision;
      if (refusal?.code === "superseded") throw new AwfError(refusal.code, refusal.error);
      return decision;
    } catch (error) {
      this.#onLost(error);
      throw error;
    }
  }

  /** Rejects on a refusal. */
  async submitOrThrow(command: AttemptCommand): Promise<RunState> {
    const { state, refusal } = await this.submit(command);
    if (refusal) throw new AwfError(refusal.code, refusal.error);
    return state;
  }

  /** Like `submitOrThrow`, but returns the entry of this `type` that the command makes. */
  async append<Type extends Entry["type"]>(
    command: AttemptCommand,
    type: Type,
  ): Promise<EntryOf<Type>> {
    const { entries, refusal } = await this.submit(command);
    const entry = entries.find((made): made is EntryOf<Type> => made.type === type);
    if (entry) return entry;
    throw new AwfError(
      refusal?.code ?? "internal-error",
      refusal?.error ?? `No ${type} was recorded.`,
    );
  }

  /** For a write that nobody waits for. Later writes are ordered after it. */
  submitInBackground(command: AttemptCommand): void {
    // `onLost` has already been told of any failure.
    this.submit(command).catch(() => undefined);
  }

  /** Says how long the end of an item may wait for others to share its commit. */
  gatherWith(gather: Gather): void {
    this.#gatherer.gather = gather;
  }

  /** Resolves once the state has every write that was made before this call. */
  settled(): Promise<void> {
    this.#gatherer.release();
    return this.#activity.during("work", () => this.#record.catchUp());
  }

  /**
   * Submits `command` once `ready` holds. Tries again if another process has changed the state
   * meanwhile.
   */
  async submitWhen(
    ready: (state: RunState) => boolean,
    command: AttemptCommand,
    scope: Pick<Scope, "end" | "signal">,
  ): Promise<void> {
    for (;;) {
      // A scope makes its signal on first use, which is costly.
      if (!ready(this.state)) await this.until(ready, scope.signal);
      if (scope.end) throw scope.end;
      const { refusal } = await this.submit(command);
      if (!refusal) return;
      if (refusal.code !== "not-yet") throw new AwfError(refusal.code, refusal.error);
    }
  }

  /** Resolves when `ready` holds, or when `signal` aborts. */
  until(ready: (state: RunState) => boolean, signal: AbortSignal): Promise<void> {
    if (signal.aborted || ready(this.state)) return Promise.resolve();
    return new Promise((resolve) => {
      const finish = (): void => {
        unsubscribe();
        signal.removeEventListener("abort", finish);
        resolve();
      };
      const unsubscribe = this.#record.subscribe((_entries, state) => ready(state) && finish());
      signal.addEventListener("abort", finish);
    });
  }
}
