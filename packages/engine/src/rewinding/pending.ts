import type { RunState } from "@awf/core";
import { type Assumption, type PendingRetry, pendingOverrulings } from "@awf/core/internal";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Scope } from "../scopes/scope.ts";

/** Something that the record asks to be done again, and that no `rewound` entry has settled. */
export type PendingRewind = Readonly<
  {
    id: string;
    /** The items, calls or stages whose code is to run again. The run's path is empty. */
    branches: readonly string[];
  } & (
    | { retry: PendingRetry; assumption?: undefined }
    | { assumption: Assumption; retry?: undefined }
  )
>;

export function pendingRewinds(state: RunState): PendingRewind[] {
  const { retries = [] } = state;
  return [
    ...pendingOverrulings(state).map((it) => ({
      id: `assumption ${it.id}`,
      branches: [it.branch],
      assumption: it,
    })),
    ...retries.map((retry) => ({
      id: `retry ${retry.id}`,
      branches: retry.items.map(({ step }) => step),
      retry,
    })),
  ];
}

interface PendingRewindsDeps {
  readonly writer: AttemptWriter;
  readonly runScope: Scope;
  /** Rewinds items of a running `parallel`. Resolves to false if this attempt cannot do that. */
  inPlace(pending: PendingRewind): Promise<boolean>;
  /** Handles any other rewind. Called once for each. */
  inNewAttempt(pending: PendingRewind): void;
  /** Ends the attempt `failed`. */
  fail(error: unknown): void;
}

/** Hands each pending rewind to `inPlace`, or else to `inNewAttempt`. */
export class PendingRewinds {
  readonly #deps: PendingRewindsDeps;
  readonly #seen = new Set<string>();

  constructor(deps: PendingRewindsDeps) {
    this.#deps = deps;
  }

  /** Call when the attempt starts, and whenever the state has changed. */
  recheck(): void {
    const { writer, runScope, fail } = this.#deps;
    const { state } = writer;
    if ((!state.assumptions && !state.retries) || runScope.end || state.ending) return;
    for (const pending of pendingRewinds(state)) {
      if (this.#seen.has(pending.id)) continue;
      this.#seen.add(pending.id);
      this.#send(pending).catch(fail);
    }
  }

  async #send(pending: PendingRewind): Promise<void> {
    const { writer, runScope, inPlace, inNewAttempt } = this.#deps;
    if ((await inPlace(pending)) || runScope.end) return;
    if (pendingRewinds(writer.state).some(({ id }) => id === pending.id)) inNewAttempt(pending);
  }
}
