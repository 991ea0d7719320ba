import { noRecord } from "@awf/core/internal";
import type { Database, Query } from "./database.ts";
import { newer, replaced } from "./failures.ts";
import { activityIndexesIn } from "./latest-runs.ts";
import { notesTableIn, tablesIn } from "./tables.ts";

/** Short, so that a wrong address is reported at once. */
const RETRY_OPENING_FOR_MS = 1000;

/** The record's format. Format 2 may hold entries that a reader of format 1 does not know. */
export const SCHEMA_VERSION = 2;

export interface Header {
  readonly id: string;
  readonly version: number;
}

/**
 * Finds or creates the record. An existing record is only read, and a record from a newer awf is
 * refused.
 */
export async function prepareRecord(database: Database, create: boolean): Promise<Header> {
  const { name } = database.settings;
  const query: Query = (sql, values) => database.query(sql, values, RETRY_OPENING_FOR_MS);
  const found = await headerOf(database, query);
  if (found) return found;
  if (!create) throw noRecord(name);

  await database.changeTables((inside) => createTables(database, inside));
  const made = await headerOf(database, query);
  if (!made) throw replaced(name);
  return made;
}

async function createTables(database: Database, query: Query): Promise<void> {
  const { schema } = database;
  // Another process may have created the tables while this one waited for the lock.
  if (await headerOf(database, query)) return;
  // `CREATE SCHEMA IF NOT EXISTS` needs the right to create a schema, even if the schema exists.
  const present = await query("SELECT FROM pg_namespace WHERE nspname = $1", [
    database.settings.schema,
  ]);
  if (present.length === 0) await query(`CREATE SCHEMA ${schema}`);
  await query(tablesIn(schema));
  await query(notesTableIn(schema));
  await query(activityIndexesIn(schema));
  await query(`UPDATE ${schema}.record SET version = $1`, [SCHEMA_VERSION]);
}

async function headerOf({ schema, settings }: Database, query: Query): Promise<Header | undefined> {
  const tables = await query(
    `SELECT FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
     WHERE nspname = $1 AND relname = 'record'`,
    [settings.schema],
  );
  if (tables.length === 0) return undefined;
  const [header] = await query<Header>(`SELECT id, version FROM ${schema}.record`);
  if (header && header.version > SCHEMA_VERSION) throw newer(settings.name, SCHEMA_VERSION);
  return header;
}
