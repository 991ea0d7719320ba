import { AwfError } from "@awf/core";
import type { Database, Query } from "./database.ts";
import { newer, replaced } from "./failures.ts";
import { MIGRATIONS } from "./migrations.ts";

/** Short, so that a wrong address is reported at once. */
const OPENING_PATIENCE_MS = 1000;

export const SCHEMA_VERSION: number = MIGRATIONS.length;

interface Header {
  readonly id: string;
  readonly version: number;
}

/** Brings the record up to this version, and gives its id. One from a newer awf is left alone. */
export async function prepareRecord(database: Database, create: boolean): Promise<string> {
  const { name } = database.settings;
  const query: Query = (sql, values) => database.query(sql, values, OPENING_PATIENCE_MS);
  const found = await headerOf(database, query);
  if (found?.version === SCHEMA_VERSION) return found.id;
  if (!found && !create)
    throw new AwfError(
      "no-run",
      `No run has been recorded in ${name}. Start one with \`awf run\`.`,
    );

  await database.transaction((inside) => migrate(database, inside));
  const made = await headerOf(database, query);
  if (!made) throw replaced(name);
  return made.id;
}

async function migrate(database: Database, query: Query): Promise<void> {
  const { schema } = database;
  await query("SELECT pg_advisory_xact_lock(hashtext($1))", [`awf ${schema}`]);
  // Another process may have migrated while this one waited.
  const version = (await headerOf(database, query))?.version ?? 0;
  // IF NOT EXISTS would still need the right to create one.
  const present = await query("SELECT FROM pg_namespace WHERE nspname = $1", [
    database.settings.schema,
  ]);
  if (present.length === 0) await query(`CREATE SCHEMA ${schema}`);
  for (const migration of MIGRATIONS.slice(version)) await query(migration(schema));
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
