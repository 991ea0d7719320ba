import type { Leases, Store } from "@awf/core";
import { ChangeFeed } from "./change-feed.ts";
import { Database, type Settings } from "./database.ts";
import { closed } from "./failures.ts";
import { leasesIn } from "./leases.ts";
import { readHead, readInbox, readOpenQuestions, readRun, readRuns } from "./reads.ts";
import { prepareRecord } from "./schema.ts";
import { append, remove } from "./writes.ts";

/** The stores that it opens share their connections, so a server may open one for each request. */
export function storeOpener(settings: Settings): (create: boolean) => Promise<Store> {
  const database = new Database(settings);
  const leases = leasesIn(database);
  const feeds = new Map<string, ChangeFeed>();
  return async (create) => {
    const id = await prepareRecord(database, create);
    const feed = feeds.get(id) ?? new ChangeFeed(database, id);
    feeds.set(id, feed);
    return storeOver(database, id, feed, leases);
  };
}

function storeOver(database: Database, id: string, feed: ChangeFeed, leases: Leases): Store {
  const watches = new Set<() => void>();
  let isClosed = false;
  const open = (): Database => {
    if (isClosed) throw closed(database.settings.name);
    return database;
  };
  return {
    id,
    leases,
    append: async (change) => append(open(), id, change),
    remove: async (ref, position) => remove(open(), id, ref, position),
    read: async (ref, after) => readRun(open(), ref, after),
    runs: async (filter = {}) => readRuns(open(), filter),
    inbox: async (query) => readInbox(open(), query),
    openQuestions: async (scope = {}) => readOpenQuestions(open(), scope),
    head: async () => readHead(open()),
    watch(changed, ref) {
      const unsubscribe = feed.subscribe({ changed, ref });
      const stop = () => {
        if (watches.delete(stop)) unsubscribe();
      };
      watches.add(stop);
      return stop;
    },
    async close() {
      isClosed = true;
      for (const stop of watches) stop();
    },
  };
}
