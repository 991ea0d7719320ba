import type { Leases, Store } from "@awf/core";
import { closedRecord } from "@awf/core/internal";
import { ChangeFeed } from "./change-feed.ts";
import { Database, type Settings } from "./database.ts";
import { activityIndexesIn, readLatestRuns } from "./latest-runs.ts";
import { leasesIn } from "./leases.ts";
import { notesIn } from "./notes.ts";
import { readHead, readInbox, readOpenQuestions, readRun, readRuns } from "./reads.ts";
import { type Header, prepareRecord, SCHEMA_VERSION } from "./schema.ts";
import { snapshotsIn } from "./snapshots.ts";
import { append, remove } from "./writes.ts";

/** The opened stores share their connections, so a server may open a store for each request. */
export function storeOpener(settings: Settings): (create: boolean) => Promise<Store> {
  const database = new Database(settings);
  const leases = leasesIn(database);
  const feeds = new Map<string, ChangeFeed>();
  return async (create) => {
    const header = await prepareRecord(database, create);
    const { id } = header;
    const feed = feeds.get(id) ?? new ChangeFeed(database, id);
    feeds.set(id, feed);
    return storeOver(database, header, feed, leases);
  };
}

function storeOver(database: Database, header: Header, feed: ChangeFeed, leases: Leases): Store {
  const { id } = header;
  let mayBeOlder = header.version < SCHEMA_VERSION;
  const watches = new Set<() => void>();
  let isClosed = false;
  const open = (): Database => {
    if (isClosed) throw closedRecord(database.settings.name);
    return database;
  };
  return {
    id,
    leases,
    notes: notesIn(open),
    snapshots: snapshotsIn(open),
    async append(change) {
      if (mayBeOlder) await open().query(activityIndexesIn(database.schema));
      const result = await append(open(), id, change, mayBeOlder);
      if (result.kind === "appended") mayBeOlder = false;
      return result;
    },
    remove: async (ref, position) => remove(open(), id, ref, position),
    read: async (ref, after) => readRun(open(), ref, after),
    runs: async (filter = {}) => readRuns(open(), filter),
    latestRuns: async (filter) => readLatestRuns(open(), filter),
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
