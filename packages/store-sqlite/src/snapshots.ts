import type { Snapshots } from "@awf/core";
import type { Access } from "./access.ts";
import type { Connection } from "./connection.ts";
import { findRun } from "./find-run.ts";

/**
 * The first write creates this table. The format does not change, since an older awf ignores it.
 */
const TABLE = "CREATE TABLE snapshots (ref TEXT PRIMARY KEY, bytes BLOB NOT NULL) STRICT";

export function snapshotsIn(access: Access): Snapshots {
  return {
    get: (ref) => access.transaction("read", (connection) => get(connection, ref)),
    put: (ref, position, bytes) =>
      access.transaction("unsynced-write", (connection) => put(connection, ref, position, bytes)),
  };
}

/** Call inside a write transaction. */
export function removeSnapshot(connection: Connection, ref: string): void {
  if (connection.has("snapshots")) connection.run("DELETE FROM snapshots WHERE ref = ?", ref);
}

function get(connection: Connection, ref: string): Uint8Array | undefined {
  if (!connection.has("snapshots")) return undefined;
  const sql = "SELECT bytes FROM snapshots WHERE ref = ?";
  return connection.all<{ bytes: Uint8Array }>(sql, ref)[0]?.bytes;
}

function put(connection: Connection, ref: string, position: number, bytes: Uint8Array): void {
  const run = findRun(connection, ref);
  if (run?.ref !== ref || run.position < position) return;
  if (!connection.has("snapshots")) connection.run(TABLE);
  connection.run("REPLACE INTO snapshots VALUES (?, ?)", ref, bytes);
}
