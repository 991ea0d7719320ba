import type { Json, Note, Notes } from "@awf/core";
import type { Access } from "./access.ts";
import type { Connection } from "./connection.ts";

/**
 * The first write creates this table. The format does not change, since an older awf ignores it.
 */
const TABLE = `CREATE TABLE notes (
  key TEXT PRIMARY KEY,
  value TEXT NOT NULL,
  version TEXT NOT NULL
) STRICT, WITHOUT ROWID`;

export function notesIn(access: Access): Notes {
  return {
    list: (prefix) => access.transaction("read", (connection) => list(connection, prefix)),
    put: (key, value, version) =>
      access.transaction("write", (connection) => put(connection, key, value, version)),
  };
}

function list(connection: Connection, prefix: string): Note[] {
  if (!connection.has("notes")) return [];
  return connection
    .all<Record<keyof Note, string>>(
      "SELECT key, value, version FROM notes WHERE substr(key, 1, length(?)) = ? ORDER BY key",
      prefix,
      prefix,
    )
    .map(({ key, value, version }) => ({ key, value: JSON.parse(value), version }));
}

function put(
  connection: Connection,
  key: string,
  value: Json | undefined,
  version: string | undefined,
): boolean {
  if (!connection.has("notes")) connection.run(TABLE);
  const [note] = connection.all<{ version: string }>(
    "SELECT version FROM notes WHERE key = ?",
    key,
  );
  if (note?.version !== version) return false;
  if (value === undefined) connection.run("DELETE FROM notes WHERE key = ?", key);
  else
    connection.run(
      "REPLACE INTO notes VALUES (?, ?, ?)",
      key,
      JSON.stringify(value),
      crypto.randomUUID(),
    );
  return true;
}
