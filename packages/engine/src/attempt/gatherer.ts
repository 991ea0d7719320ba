import type { AttemptCommand, Decision, RunRecord } from "@awf/core";

/** Resolves once the writes that are on their way have been made. Undefined if none is. */
export type Gather = () => Promise<void> | undefined;

/**
 * Holds back the ends of a `parallel`'s items, so that they share one commit. No other write waits:
 * another item's code runs meanwhile, and may block the process until it is killed. That loses no
 * work, since a replay of the item's recorded steps ends it again.
 */
export class Gatherer {
  /** Must not reject, or wait for a write. */
  gather: Gather | undefined;
  readonly #record: RunRecord;
  #held: (() => void)[] = [];

  constructor(record: RunRecord) {
    this.#record = record;
  }

  /** As `RunRecord.submit`. Commands keep their order. */
  submit(command: AttemptCommand & { readonly attempt: number }): Promise<Decision> {
    const mayWait = command.type === "item-ended" && command.ok;
    if (!mayWait || !this.#isGathering()) {
      this.release();
      return this.#record.submit(command);
    }
    return new Promise((resolve) => this.#held.push(() => resolve(this.#record.submit(command))));
  }

  /** Submits all that is held back. */
  release(): void {
    if (this.#held.length === 0) return;
    const held = this.#held;
    this.#held = [];
    for (const submit of held) submit();
  }

  /** Starts to gather, if that is of use. */
  #isGathering(): boolean {
    return this.#held.length > 0 || this.gather?.()?.then(() => this.release()) !== undefined;
  }
}
