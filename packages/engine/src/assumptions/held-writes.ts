import type { Confirmations } from "@awf/core/internal";

interface Held<Value> {
  readonly name: string;
  readonly value: Value;
  /** The ids of the assumptions that it rests on. */
  readonly basis: readonly string[];
}

/** The values of a `wf.state` that were set on an assumption. A `set` cannot wait, so they do. */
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

  /** The latest for a reader who rests on the assumptions `own`, and must learn of no other. */
  visible(name: string, own: readonly string[]): Value | undefined {
    const isKnown = (id: string): boolean =>
      own.includes(id) || typeof this.#confirmations.releaseOf([id]) === "number";
    return this.#held.findLast((write) => write.name === name && write.basis.every(isKnown))?.value;
  }

  /** Forgets those that a rewind has undone, and hands over the confirmed ones in that order. */
  release(): (Held<Value> & { readonly at: number })[] {
    const all = this.#held.map((it) => ({ ...it, at: this.#confirmations.releaseOf(it.basis) }));
    this.#held = all.filter(({ at }) => at === "held");
    return all
      .flatMap(({ at, ...write }) => (typeof at === "number" ? { ...write, at } : []))
      .sort((a, b) => a.at - b.at);
  }
}
