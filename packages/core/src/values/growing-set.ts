/** A `GrowingSet` in a snapshot. */
export interface PackedSet {
  readonly size: number;
  /** Each name as JSON, with a newline before and after it. */
  readonly lines: string;
}

/**
 * An immutable set to which adding takes constant time. All versions of a set share one map, and
 * each version sees the map's first `size` names. Only adding to an older version makes a copy.
 */
export class GrowingSet implements Iterable<string> {
  readonly size: number;
  /** The names from a snapshot. Searching their text is far quicker than building a map of them. */
  readonly #packed: PackedSet;
  /** The index of each name that was added since, in the order of adding. */
  readonly #places: Map<string, number>;

  constructor(
    places: Map<string, number> = new Map(),
    packed: PackedSet = { size: 0, lines: "\n" },
  ) {
    this.#places = places;
    this.#packed = packed;
    this.size = packed.size + places.size;
  }

  has(name: string): boolean {
    if ((this.#places.get(name) ?? Infinity) < this.size) return true;
    return this.#packed.size > 0 && this.#packed.lines.includes(`\n${JSON.stringify(name)}\n`);
  }

  with(name: string): GrowingSet {
    if (this.has(name)) return this;
    const newest = this.#packed.size + this.#places.size === this.size;
    const places = newest ? this.#places : new Map(this.#ownPlaces());
    return new GrowingSet(places.set(name, this.size), this.#packed);
  }

  pack(): PackedSet {
    const added = this.#ownPlaces().map(([name]) => `${JSON.stringify(name)}\n`);
    return { size: this.size, lines: this.#packed.lines + added.join("") };
  }

  [Symbol.iterator](): Iterator<string> {
    const lines = this.pack().lines.split("\n").slice(1, -1);
    return lines.map((line): string => JSON.parse(line)).values();
  }

  #ownPlaces(): [string, number][] {
    return [...this.#places].slice(0, this.size - this.#packed.size);
  }
}
