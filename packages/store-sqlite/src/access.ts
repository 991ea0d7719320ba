import { closedRecord } from "@awf/core/internal";
import { ChangeFeed, POLL_MS } from "./change-feed.ts";
import { type Connected, connect } from "./connect.ts";
import type { Connection } from "./connection.ts";
import { resultCodeOf } from "./driver.ts";
import { explain, removed } from "./failures.ts";
import { type Mode, whenUnlocked } from "./transactions.ts";

/** How a store reaches its record. */
export interface Access {
  /** The record's id. */
  readonly id: string;
  /** Rejects only with an `AwfError`. `work` may run more than once. */
  transaction<Result>(mode: Mode, work: (connection: Connection) => Result): Promise<Result>;
  watch(changed: () => void): () => void;
  /** Call after each append. */
  publish(): void;
  close(): void;
}

/** Throws as `connect` does. */
export function openAccess(file: string, create: boolean | undefined): Access {
  try {
    return sharedAccess(connect(file, { create }));
  } catch (error) {
    // A caller that may create the record is about to write, so report the full disk now.
    if (create || !mayLackRoom(error)) throw error;
    const { connection, id } = connect(file, { exclusive: true });
    connection.close();
    return fullDiskAccess(file, id);
  }
}

function sharedAccess({ connection, id }: Connected): Access {
  const feed = new ChangeFeed(connection);
  return {
    id,
    transaction: (mode, work) => connection.transaction(mode, () => work(connection)),
    watch: (changed) => feed.subscribe(changed),
    publish: () => feed.publish(),
    close() {
      feed.stop();
      connection.close();
    },
  };
}

/**
 * Access for a disk with no room for SQLite's shared-memory file. Each transaction opens its own
 * connection, so that a long-lived reader does not lock the runs out once there is room again.
 */
function fullDiskAccess(file: string, id: string): Access {
  const polls = new Set<NodeJS.Timeout>();
  let isClosed = false;
  return {
    id,
    async transaction(mode, work) {
      if (isClosed) throw closedRecord(file);
      const { connection, id: found } = await whenUnlocked(() => connectWithFallback(file)).catch(
        (error) => Promise.reject(explain(file, error)),
      );
      try {
        if (found !== id) throw removed(file);
        return await connection.transaction(mode, () => work(connection));
      } finally {
        connection.close();
      }
    },
    // File events are of no use here, since every read causes some.
    watch(changed) {
      const poll = setInterval(changed, POLL_MS).unref();
      polls.add(poll);
      return () => {
        polls.delete(poll);
        clearInterval(poll);
      };
    },
    publish: () => undefined,
    close() {
      isClosed = true;
      for (const poll of polls) clearInterval(poll);
    },
  };
}

/**
 * Tries a shared connection first, since an exclusive one waits for every other connection to
 * close.
 */
function connectWithFallback(file: string): Connected {
  try {
    return connect(file);
  } catch (error) {
    if (!mayLackRoom(error)) throw error;
    return connect(file, { exclusive: true });
  }
}

/** SQLite reports a shared-memory file that cannot grow as an I/O error. */
function mayLackRoom(error: unknown): boolean {
  const code = resultCodeOf(error);
  return code === "FULL" || code === "IOERR";
}
