/**
 * An immutable set that only grows, at a constant cost. Its versions share one table, of which each
 * sees the first `size` names; only adding to a version that is not the newest makes a copy.
 */
export class GrowingSet implements Iterable<string> {
  readonly size: number;
  /** Each name's place in the order of adding. */
  readonly #places: Map<string, number>;

  constructor(places: Map<string, number> = new Map()) {
    this.#places = places;
    this.size = places.size;
  }

  has(name: string): boolean {
    return (this.#places.get(name) ?? Infinity) < this.size;
  }

  with(name: string): GrowingSet {
    if (this.has(name)) return this;
    const newest = this.#places.size === this.size;
    const places = newest ? this.#places : new Map([...this.#places].slice(0, this.size));
    return new GrowingSet(places.set(name, this.size));
  }

  [Symbol.iterator](): Iterator<string> {
    return [...this.#places.keys()].slice(0, this.size).values();
  }
}
