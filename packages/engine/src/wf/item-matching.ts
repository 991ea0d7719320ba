import { LIMITS } from "@awf/core";
import type { ListedItem, StepOf } from "@awf/core/internal";
import { hashOf } from "../replay/hash.ts";
import { misuse } from "../schemas/misuse.ts";

type RecordedItem = StepOf<"item">;

export interface ItemMatches {
  /** One for each item of the current list. */
  readonly listed: readonly ListedItem[];
  /**
   * Each recorded item whose place another item has taken. `stays` says whether the list still has
   * it elsewhere.
   */
  readonly displaced: readonly { item: RecordedItem; by: string; stays: boolean }[];
  /** The other recorded items that the list no longer has. */
  readonly removed: readonly RecordedItem[];
}

/**
 * Each item's identity: its key, or else its own text if it is a string or a number. An item with
 * neither is known only by its index.
 */
export function keysOf<Item>(
  items: readonly Item[],
  key: ((item: Item) => string) | undefined,
): (string | undefined)[] {
  if (key === undefined) return items.map(textOf);
  if (typeof key !== "function")
    throw misuse("The `key` of wf.parallel is a function that names an item, as in (t) => t.id.");
  const seen = new Map<string, number>();
  return items.map((item, index) => {
    const given: unknown = key(item);
    const name = typeof given === "number" ? String(given) : given;
    if (typeof name !== "string" || name.trim() === "" || name.length > LIMITS.itemKeyCharacters) {
      const found = typeof name === "string" ? `${name.length} characters` : typeof name;
      throw misuse(
        `The \`key\` of wf.parallel must give text that is not blank, of at most ${LIMITS.itemKeyCharacters} characters. For item ${index} it gave ${found}.`,
      );
    }
    if (seen.has(name)) {
      throw misuse(
        `Items ${seen.get(name)} and ${index} of wf.parallel both have the key ${JSON.stringify(name)}. Give each its own.`,
      );
    }
    seen.set(name, index);
    return name;
  });
}

/** Matches each item with its recorded step, by key, or else by its place in the list. */
export function matchItems(
  keys: readonly (string | undefined)[],
  keyed: boolean,
  parallel: StepOf<"parallel"> | undefined,
  recorded: readonly RecordedItem[],
): ItemMatches {
  const bySlot = new Map(recorded.map((item) => [item.count, item]));
  const before = parallel?.items?.map(({ slot }) => bySlot.get(slot));
  const at = (index: number): RecordedItem | undefined =>
    before ? before[index] : bySlot.get(index);
  const byKey = new Map<string | undefined, RecordedItem[]>();
  for (const item of new Set([...(before ?? []), ...recorded])) {
    if (item?.key !== undefined) byKey.set(item.key, [...(byKey.get(item.key) ?? []), item]);
  }
  const found = keys.map((key) => byKey.get(key)?.shift());
  const taken = new Set(found);
  // Keys can only be compared when both lists were named in the same way.
  const alike = keyed === (parallel?.keyed ?? false);
  let next = recorded.reduce((most, { count }) => Math.max(most, count + 1), 0);

  const displaced: ItemMatches["displaced"][number][] = [];
  const listed = keys.map((key, index): ListedItem => {
    const there = at(index);
    const comparable = alike && key !== undefined && there?.key !== undefined;
    const own = found[index] ?? (there && !comparable && !taken.has(there) ? there : undefined);
    if (there && own !== there && comparable && !keyed)
      displaced.push({ item: there, by: key, stays: taken.has(there) });
    taken.add(own);
    return { slot: own?.count ?? (before ? next++ : index), key };
  });
  const replaced = new Set(displaced.map(({ item }) => item));
  const removed = (before ?? recorded).flatMap((item) =>
    item && !taken.has(item) && !replaced.has(item) ? [item] : [],
  );
  return { listed, displaced, removed };
}

function textOf(item: unknown): string | undefined {
  if (typeof item !== "string" && typeof item !== "number") return undefined;
  const text = String(item);
  if (text.length <= LIMITS.itemKeyCharacters) return text;
  return `${[...text.slice(0, 120)].slice(0, 60).join("")}…${hashOf(text).slice(0, 8)}`;
}
