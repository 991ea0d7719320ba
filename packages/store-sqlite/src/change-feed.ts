import { type FSWatcher, utimesSync, watch } from "node:fs";
import { dirname } from "node:path";
import type { Connection } from "./connection.ts";

export const POLL_MS = 500;
/** Appends that follow each other within this time are announced together, when the time is up. */
const BURST_MS = 10;

/**
 * Tells listeners about appends. File events are the quick path, and the poll catches whatever they
 * miss.
 */
export class ChangeFeed {
  readonly #connection: Connection;
  readonly #listeners = new Set<() => void>();
  #watcher: FSWatcher | undefined;
  #poll: NodeJS.Timeout | undefined;
  #version: number | undefined;
  #checkQueued = false;
  /** `data_version` does not count this connection's own commits. */
  #appended = false;
  #burst: { readonly timer: NodeJS.Timeout; hasAppends: boolean } | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  subscribe(changed: () => void): () => void {
    const listener = () => changed();
    if (this.#listeners.size === 0) this.#start();
    this.#listeners.add(listener);
    return () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size === 0) this.stop();
    };
  }

  /** Call after each commit. */
  publish(): void {
    if (this.#burst) {
      this.#burst.hasAppends = true;
      return;
    }
    const timer = setTimeout(() => this.#endBurst(), BURST_MS).unref();
    this.#burst = { timer, hasAppends: false };
    this.#announce();
  }

  stop(): void {
    if (this.#burst?.hasAppends) this.#announce();
    clearTimeout(this.#burst?.timer);
    this.#burst = undefined;
    this.#listeners.clear();
    this.#watcher?.close();
    clearInterval(this.#poll);
  }

  #endBurst(): void {
    const hasAppends = this.#burst?.hasAppends;
    this.#burst = undefined;
    if (hasAppends) this.publish();
  }

  #announce(): void {
    try {
      // Touch the file to cause an event after the commit. The WAL's own events all come before the
      // commit is visible.
      const now = new Date();
      utimesSync(this.#connection.file, now, now);
    } catch {
      // Only the file's owner may set its times. Other processes then find the commit by polling.
    }
    this.#appended = true;
    this.#queueCheck();
  }

  #start(): void {
    this.#poll = setInterval(() => this.#queueCheck(), POLL_MS).unref();
    try {
      const folder = dirname(this.#connection.file);
      this.#watcher = watch(folder, { persistent: false }, (event, name) => {
        // A write to the WAL comes too early to be of use.
        if (event !== "change" || !name?.endsWith("-wal")) this.#queueCheck();
      });
      this.#watcher.on("error", () => this.#queueCheck());
    } catch {
      // The system is out of watches, or has none for this file system: the poll is enough.
    }
  }

  #queueCheck(): void {
    if (this.#checkQueued || this.#listeners.size === 0) return;
    this.#checkQueued = true;
    setImmediate(() => {
      this.#checkQueued = false;
      void this.#check();
    });
  }

  async #check(): Promise<void> {
    const connection = this.#connection;
    const version = await connection
      .transaction("read", () => connection.all<{ data_version: number }>("PRAGMA data_version"))
      .then(
        ([row]) => row?.data_version,
        () => undefined,
      );
    // Notify after a failure too: the listener's own next read will report it.
    if (version !== undefined && version === this.#version && !this.#appended) return;
    this.#appended = false;
    this.#version = version;
    this.#notify();
  }

  #notify(): void {
    for (const listener of this.#listeners) listener();
  }
}
