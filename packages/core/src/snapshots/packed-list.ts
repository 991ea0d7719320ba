import { compress, decode, decompress, encodeDecodable } from "./bytes.ts";

/**
 * A list that grows with a run's age, and whose old items are seldom needed. A snapshot holds those
 * as compressed chunks, which are unpacked only when one of their items is asked for.
 */
export interface PackedList<Item> {
  chunks: Uint8Array[];
  /** How many items the chunks hold. */
  packed: number;
  /** The items after the packed ones. Push new items here. */
  recent: Item[];
}

export function packedList<Item>(): PackedList<Item> {
  return { chunks: [], packed: 0, recent: [] };
}

export function lengthOf({ packed, recent }: PackedList<unknown>): number {
  return packed + recent.length;
}

/** Unpacks the whole list, and returns the list's own array, not a copy. */
export function itemsIn<Item>(list: PackedList<Item>): Item[] {
  if (list.packed > 0) {
    const old = list.chunks.flatMap((chunk) => decode<Item[]>(decompress(chunk)));
    Object.assign(list, { chunks: [], packed: 0, recent: old.concat(list.recent) });
  }
  return list.recent;
}

export function itemAt<Item>(list: PackedList<Item>, index: number): Item | undefined {
  if (index < 0) return undefined;
  return index < list.packed ? itemsIn(list)[index] : list.recent[index - list.packed];
}

/** Replaces an item, if the list has one there. */
export function amendAt<Item>(
  list: PackedList<Item>,
  index: number,
  change: (item: Item) => Item,
): void {
  const item = itemAt(list, index);
  if (item !== undefined) list.recent[index - list.packed] = change(item);
}

/**
 * Packs chunks of at least `size` items, and leaves at least `size` items unpacked. Unpacking makes
 * copies, so `mayCutBefore` must refuse a cut that separates an item from an object that refers to
 * it.
 */
export function pack<Item>(
  list: PackedList<Item>,
  size: number,
  mayCutBefore: (item: Item) => boolean = () => true,
): void {
  for (;;) {
    const cut = list.recent.findIndex((item, index) => index >= size && mayCutBefore(item));
    if (cut < 0 || list.recent.length - cut < size) return;
    list.chunks.push(compress(encodeDecodable(list.recent.splice(0, cut))));
    list.packed += cut;
  }
}
