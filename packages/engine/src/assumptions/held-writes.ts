import type { Confirmations } from "@awf/core/internal";

interface Held<Value> {
  readonly name: string;
  readonly value: Value;
  /** The ids of the assumptions that the write rests on. */
  readonly basis: readonly string[];
}

/**
 * Holds back the `wf.state` values that were set under an open assumption, because `set` is
 * synchronous and cannot wait for the confirmation.
 */
export class HeldWrites<Value> {
  readonly #confirmations: Pick<Confirmations, "releaseOf">;
  /** Oldest first. */
  #held: Held<Value>[] = [];

  constructor(confirmations: Pick<Confirmations, "releaseOf">) {
    this.#confirmations = confirmations;
  }

  add(write: Held<Value>): void {
    this.#held.push(write);
  }

  drop(isUndone: (value: Value) => boolean): void {
    this.#held = this.#held.filter(({ value }) => !isUndone(value));
  }

  has(name: string): boolean {
    return this.#held.some((write) => write.name === name);
  }

  /**
   * The latest held value that a reader may see. The reader rests on the assumptions `own`, and
   * must see nothing that rests on any other open assumption.
   */
  visible(name: string, own: readonly string[]): Value | undefined {
    const isKnown = (id: string): boolean =>
      own.includes(id) || typeof this.#confirmations.releaseOf([id]) === "number";
    return this.#held.findLast((write) => write.name === name && write.basis.every(isKnown))?.value;
  }

  /**
   * Drops the writes that a rewind has undone, and returns the confirmed ones in order of
   * confirmation.
   */
  release(): (Held<Value> & { readonly at: number })[] {
    const all = this.#held.map((it) => ({ ...it, at: this.#confirmations.releaseOf(it.basis) }));
    this.#held = all.filter(({ at }) => at === "held");
    return all
      .flatMap(({ at, ...write }) => (typeof at === "number" ? { ...write, at } : []))
      .sort((a, b) => a.at - b.at);
  }
}
