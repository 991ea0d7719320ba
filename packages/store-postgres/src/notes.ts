import type { Json, Note, Notes } from "@awf/core";
import type { Database } from "./database.ts";
import { tableCheck } from "./has-table.ts";
import { notesTableIn } from "./tables.ts";

export function notesIn(open: () => Database): Notes {
  const hasTable = tableCheck("notes");
  return {
    async list(prefix) {
      const database = open();
      return (await hasTable(database)) ? list(database, prefix) : [];
    },
    async put(key, value, version) {
      const database = open();
      if (!(await hasTable(database))) await makeTable(database);
      return value === undefined
        ? remove(database, key, version)
        : write(database, key, value, version);
    },
  };
}

/** Adds the table to a record that an older awf created. */
async function makeTable(database: Database): Promise<void> {
  await database.changeTables((query) => query(notesTableIn(database.schema)));
}

async function list(database: Database, prefix: string): Promise<Note[]> {
  const rows = await database.query<Record<keyof Note, string>>(
    `SELECT key, value, version FROM ${database.schema}.notes
     WHERE starts_with(key, $1) ORDER BY key`,
    [prefix],
  );
  return rows.map(({ key, value, version }) => ({ key, value: JSON.parse(value), version }));
}

/**
 * Idempotent, so safe to send again after a lost connection: the statement also accepts the version
 * that it wrote.
 */
async function write(
  database: Database,
  key: string,
  value: Json,
  version: string | undefined,
): Promise<boolean> {
  const table = `${database.schema}.notes`;
  const values = [key, JSON.stringify(value), crypto.randomUUID()];
  const rows = await (version === undefined
    ? database.query(
        `INSERT INTO ${table} AS note VALUES ($1, $2, $3)
         ON CONFLICT (key) DO UPDATE SET value = $2 WHERE note.version = $3 RETURNING key`,
        values,
      )
    : database.query(
        `UPDATE ${table} SET value = $2, version = $3
         WHERE key = $1 AND version IN ($3, $4) RETURNING key`,
        [...values, version],
      ));
  return rows.length > 0;
}

async function remove(
  database: Database,
  key: string,
  version: string | undefined,
): Promise<boolean> {
  const table = `${database.schema}.notes`;
  if (version === undefined)
    return (await database.query(`SELECT FROM ${table} WHERE key = $1`, [key])).length === 0;
  const sql = `DELETE FROM ${table} WHERE key = $1 AND version = $2 RETURNING key`;
  return (await database.query(sql, [key, version])).length > 0;
}
