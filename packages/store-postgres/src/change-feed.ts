import pg from "pg";
import type { Database } from "./database.ts";
import { channelOf } from "./tables.ts";

const POLL_MS = 5000;
const RECONNECT_MS = 500;

interface Watcher {
  readonly ref?: string;
  changed(): void;
}

/**
 * Tells watchers about appends. LISTEN is the quick path, and the poll catches whatever LISTEN
 * misses.
 */
export class ChangeFeed {
  readonly #database: Database;
  readonly #channel: string;
  readonly #watchers = new Set<Watcher>();
  #client: pg.Client | undefined;
  #poll: NodeJS.Timeout | undefined;
  #retry: NodeJS.Timeout | undefined;

  constructor(database: Database, recordId: string) {
    this.#database = database;
    this.#channel = pg.escapeIdentifier(channelOf(recordId));
  }

  subscribe(watcher: Watcher): () => void {
    if (this.#watchers.size === 0) {
      this.#poll = setInterval(() => this.#notify(), POLL_MS).unref();
      this.#listen();
    }
    this.#watchers.add(watcher);
    return () => {
      this.#watchers.delete(watcher);
      if (this.#watchers.size > 0) return;
      clearInterval(this.#poll);
      clearTimeout(this.#retry);
      this.#disconnect();
    };
  }

  #listen(): void {
    const client = new pg.Client(this.#database.connection);
    const lost = () => {
      if (this.#client !== client) return;
      this.#disconnect();
      this.#retry = setTimeout(() => this.#listen(), RECONNECT_MS).unref();
    };
    this.#client = client;
    client.on("error", lost).on("notification", ({ payload }) => this.#notify(payload));
    client
      .connect()
      .then(() => client.query(`LISTEN ${this.#channel}`))
      .then(() => {
        (client as pg.Client & { unref(): void }).unref();
        // No notification was received for what was appended before now.
        this.#notify();
      }, lost);
  }

  #disconnect(): void {
    void this.#client?.end().catch(() => undefined);
    this.#client = undefined;
  }

  #notify(ref?: string): void {
    for (const watcher of this.#watchers) {
      if (ref === undefined || (watcher.ref ?? ref) === ref) watcher.changed();
    }
  }
}
