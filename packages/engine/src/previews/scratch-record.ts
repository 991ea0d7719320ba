import type { Entry, Store } from "@awf/core";

/** A store in memory that holds one run, for an attempt whose entries must reach nobody. */
export function scratchStore(entries: Entry[]): Store {
  const nothing = async (): Promise<never[]> => [];
  return {
    id: "preview",
    async append(change) {
      if (change.position !== entries.length) return { kind: "conflict" };
      for (const entry of change.entries) entries.push(entry);
      return { kind: "appended" };
    },
    read: async (_ref, after) => entries.slice(after),
    remove: async () => false,
    runs: nothing,
    inbox: nothing,
    openQuestions: nothing,
    head: async () => entries.length,
    watch: () => () => undefined,
    close: async () => undefined,
  };
}
