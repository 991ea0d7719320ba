import type { InboxItem } from "@awf/client";
import { type Signal, signal } from "@preact/signals";
import { get } from "./api.ts";

interface Thread {
  readonly items: Signal<readonly InboxItem[]>;
  readonly loaded: Promise<void>;
}

/** Each run's inbox items, for the runs that have been asked for. */
const threads = new Map<string, Thread>();

/** A run's inbox items. Empty until they have loaded, and then kept up to date by the stream. */
export function threadOf(ref: string): readonly InboxItem[] {
  return open(ref).items.value;
}

/** Waits for a run's inbox items. Empty if they cannot be read, as when the run was pruned. */
export async function loadThread(ref: string): Promise<readonly InboxItem[]> {
  const { items, loaded } = open(ref);
  await loaded;
  return items.peek();
}

export function addToThread(item: InboxItem): void {
  const items = threads.get(item.ref)?.items;
  if (items) items.value = joined(items.value, [item]);
}

export function forgetThreads(): void {
  threads.clear();
}

function open(ref: string): Thread {
  const known = threads.get(ref);
  if (known) return known;
  const items = signal<readonly InboxItem[]>([]);
  const loaded = get<{ items: InboxItem[] }>("inbox", { run: ref }).then(
    (past) => {
      items.value = joined(past.items, items.value);
    },
    () => void threads.delete(ref),
  );
  threads.set(ref, { items, loaded });
  return { items, loaded };
}

function joined(first: readonly InboxItem[], then: readonly InboxItem[]): InboxItem[] {
  return [...new Map([...first, ...then].map((item) => [item.cursor, item])).values()];
}
