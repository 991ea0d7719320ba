import { apply } from "./apply.ts";
import type { Command } from "./commands.ts";
import type { Store } from "./contracts/store.ts";
import { type Decision, decide } from "./decide.ts";
import type { Entry } from "./entries.ts";
import { AwfError } from "./errors.ts";
import { initialState, type RunState } from "./state.ts";
import { summaryOf } from "./views/summaries.ts";

/** `state` already includes all of `entries`. A listener must not throw. */
export type RecordListener = (entries: readonly Entry[], state: RunState) => void;

interface Pending {
  readonly command: Command;
  resolve(decision: Decision): void;
  reject(error: unknown): void;
}

/** One process's view of one run. Every write to a run goes through this class. */
export class RunRecord {
  readonly #store: Store;
  readonly #now: () => number;
  readonly #listeners = new Set<RecordListener>();
  #state: RunState;
  #pending: Pending[] = [];
  #tail: Promise<unknown> = Promise.resolve();

  /** `known` is an earlier state of the run in this store. Only the entries after it are read. */
  constructor(store: Store, ref: string, now: () => number, known: RunState = initialState(ref)) {
    this.#store = store;
    this.#now = now;
    this.#state = known;
  }

  /** The state of the stored entries only. Other processes may have stored more since. */
  get state(): RunState {
    return this.#state;
  }

  /**
   * Calls `listener` for every entry from now on, whichever process wrote it. Call the result to
   * unsubscribe.
   */
  subscribe(listener: RecordListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Reads and applies what other processes have appended. */
  catchUp(): Promise<void> {
    return this.#inOrder(() => this.#read());
  }

  /**
   * Resolves once the decision's entries are durable. Commands are decided in order, and those
   * that queue up share one transaction. Rejects only when the store does.
   */
  submit(command: Command): Promise<Decision> {
    return new Promise((resolve, reject) => {
      if (this.#pending.push({ command, resolve, reject }) === 1) {
        void this.#inOrder(() => this.#flush());
      }
    });
  }

  #inOrder(work: () => Promise<void>): Promise<void> {
    const done = this.#tail.then(work);
    this.#tail = done.catch(() => undefined);
    return done;
  }

  async #read(): Promise<void> {
    const entries = await this.#store.read(this.#state.ref, this.#state.position);
    this.#advance(entries, entries.reduce(apply, this.#state));
  }

  async #flush(): Promise<void> {
    const batch = this.#pending;
    this.#pending = [];
    try {
      const decisions = await this.#commit(batch.map(({ command }) => command));
      for (const [index, decision] of decisions.entries()) batch[index]?.resolve(decision);
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
  }

  async #commit(commands: readonly Command[]): Promise<Decision[]> {
    for (;;) {
      const { position } = this.#state;
      const now = this.#now();
      let state = this.#state;
      const decisions = commands.map((command) => {
        const decision = decide(state, command, now);
        state = decision.state;
        return decision;
      });
      const entries = decisions.flatMap((decision) => decision.entries);
      if (entries.length === 0) {
        // With nothing to append, only a read can show whether the decision was made on a stale
        // state.
        await this.#read();
        if (this.#state.position === position) return decisions;
        continue;
      }

      const result = await this.#store.append({ position, entries, summary: summaryOf(state) });
      if (result.kind === "appended") {
        this.#advance(entries, state);
        return decisions;
      }
      if (result.kind === "clash") {
        throw new AwfError(
          "taken",
          `${state.ref} differs only in letter case from the run ${result.ref}. Choose another --id.`,
        );
      }
      await this.#read();
      if (this.#state.position === position) {
        throw new AwfError("unreachable", `The record no longer holds the run ${state.ref}.`);
      }
    }
  }

  #advance(entries: readonly Entry[], state: RunState): void {
    if (entries.length === 0) return;
    this.#state = state;
    for (const listener of this.#listeners) listener(entries, state);
  }
}
