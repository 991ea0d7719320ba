/** Which entry of a strict list each call gets, in one pass. */
export class ListPlaces {
  /** By option, then by key, then by call. */
  readonly #places = new Map<string, Map<string, Map<string, number>>>();
  readonly #first: ListPlaces | undefined;

  /** A call that `first` had gets the same entry again, in whatever order the calls come. */
  constructor(first?: ListPlaces) {
    this.#first = first;
  }

  /** `call` names it alike in every attempt, so one that a crash cut off takes no second entry. */
  indexOf(option: string, key: string, call: string): number {
    const keys = this.#places.get(option) ?? new Map<string, Map<string, number>>();
    const calls = keys.get(key) ?? new Map<string, number>();
    this.#places.set(option, keys.set(key, calls));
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
    return new Map([...(this.#places.get(option) ?? [])].map(([key, calls]) => [key, calls.size]));
  }

  find(option: string, key: string, call: string): number | undefined {
    return this.#places.get(option)?.get(key)?.get(call);
  }
}
