/** Assigns each call an index in its list of scripts, within one pass. */
export class ListIndexes {
  /** By option, then by key, then by call. */
  readonly #indexes = new Map<string, Map<string, Map<string, number>>>();
  readonly #first: ListIndexes | undefined;

  /** A call that `first` had gets the same entry again, in whatever order the calls come. */
  constructor(first?: ListIndexes) {
    this.#first = first;
  }

  /** `call` is the same in every attempt, so a call that a crash interrupted keeps its index. */
  indexOf(option: string, key: string, call: string): number {
    const keys = this.#indexes.get(option) ?? new Map<string, Map<string, number>>();
    const calls = keys.get(key) ?? new Map<string, number>();
    this.#indexes.set(option, keys.set(key, calls));
    let index = calls.get(call) ?? this.#first?.find(option, key, call);
    if (index === undefined) {
      // The first pass takes its entries in order, but a later one may have passed some by.
      const taken = new Set(this.#first ? calls.values() : []);
      for (index = this.#first ? 0 : calls.size; taken.has(index); ) index++;
    }
    calls.set(call, index);
    return index;
  }

  /** How many entries each key has taken. */
  taken(option: string): Map<string, number> {
    return new Map([...(this.#indexes.get(option) ?? [])].map(([key, calls]) => [key, calls.size]));
  }

  find(option: string, key: string, call: string): number | undefined {
    return this.#indexes.get(option)?.get(key)?.get(call);
  }
}
