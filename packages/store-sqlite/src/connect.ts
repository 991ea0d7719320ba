import { realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { noRecord } from "@awf/core/internal";
import { Connection } from "./connection.ts";
import { openDatabase } from "./driver.ts";
import { damaged } from "./failures.ts";
import { createTables, schemaVersionOf } from "./schema.ts";
import { transact } from "./transactions.ts";

/** Twice the size at which SQLite empties its write-ahead log, so small writes never resize it. */
const LOG_BYTES = 8 * 1024 * 1024;

export interface Connected {
  readonly connection: Connection;
  /** The record's id. */
  readonly id: string;
}

export interface ConnectOptions {
  readonly create?: boolean;
  /** Needs no shared-memory file, but locks every other connection out until it is closed. */
  readonly exclusive?: boolean;
}

/** Throws SQLite's own errors, so that the caller can tell a lock from a full disk. */
export function connect(file: string, { create, exclusive }: ConnectOptions = {}): Connected {
  if (!create && !statSync(file, { throwIfNoEntry: false })) throw noRecord(dirname(file));
  const database = openDatabase(file);
  try {
    database.exec("PRAGMA busy_timeout = 0");
    if (exclusive) database.exec("PRAGMA locking_mode = EXCLUSIVE");
    const version = schemaVersionOf(database, file);
    // Another process is still creating the record.
    if (version === 0 && !create) throw noRecord(dirname(file));
    // On macOS, only `fullfsync` reaches the disk itself.
    database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
    // Otherwise the log keeps a second copy of the largest write for as long as any process is open.
    database.exec(`PRAGMA journal_size_limit = ${LOG_BYTES}`);
    if (version === 0) transact(database, "write", () => createTables(database, file));
    const [record] = database.prepare("SELECT id FROM record").all() as { id: string }[];
    if (!record) throw damaged(file, "it has lost its id");
    return { connection: new Connection(database, realpathSync(file)), id: record.id };
  } catch (error) {
    database.close();
    throw error;
  }
}
