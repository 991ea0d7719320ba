import { AwfError } from "@awf/core";
import type { Database } from "./driver.ts";
import { damaged } from "./failures.ts";

/** "awfr": tells a record from any other SQLite database. */
const APPLICATION_ID = 0x61776672;

/**
 * The tables of format 1. Later additions are made by the appends that need them. Never edit these:
 * a change needs a migration.
 */
const TABLES = `
  PRAGMA application_id = ${APPLICATION_ID};

  CREATE TABLE record (id TEXT NOT NULL) STRICT;
  INSERT INTO record VALUES (lower(hex(randomblob(8))));

  CREATE TABLE runs (
    number INTEGER PRIMARY KEY,
    ref TEXT NOT NULL,
    workflow TEXT NOT NULL,
    id TEXT NOT NULL,
    position INTEGER NOT NULL,
    status TEXT NOT NULL,
    due_at REAL,
    summary TEXT NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX runs_by_ref ON runs (ref COLLATE NOCASE);
  CREATE INDEX runs_by_workflow ON runs (workflow);
  CREATE INDEX runs_by_id ON runs (id);
  CREATE INDEX runs_by_status ON runs (status);
  CREATE INDEX runs_by_due ON runs (due_at) WHERE due_at IS NOT NULL;

  CREATE TABLE entries (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    ref TEXT NOT NULL,
    workflow TEXT NOT NULL,
    position INTEGER NOT NULL,
    -- Gives an inbox item.
    inbox INTEGER NOT NULL,
    -- Also in the inbox of all runs. Settled when appended, so nothing appears behind a cursor.
    listed INTEGER NOT NULL,
    body TEXT NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX entries_by_run ON entries (ref, position);
  CREATE INDEX inbox_by_run ON entries (ref, seq) WHERE inbox;
  CREATE INDEX inbox_by_workflow ON entries (workflow, seq) WHERE listed;
  CREATE INDEX inbox_by_seq ON entries (seq) WHERE listed;

  CREATE TABLE open_questions (
    ref TEXT NOT NULL,
    id TEXT NOT NULL,
    seq INTEGER NOT NULL,
    PRIMARY KEY (ref, id)
  ) STRICT, WITHOUT ROWID;
  `;

/**
 * The record's format, stored as `user_version`. Format 2 may hold entries that a reader of format
 * 1 does not know.
 */
export const SCHEMA_VERSION = 2;

/**
 * The record's format, or 0 for an empty database. Only reads. Throws if the database is not a
 * record, or a newer awf wrote it.
 */
export function schemaVersionOf(database: Database, file: string): number {
  // Read all three values in one statement, so that another process's migration cannot come between
  // them.
  const [{ version, application, objects }] = database
    .prepare(
      `SELECT user_version AS version, application_id AS application,
         (SELECT count(*) FROM sqlite_schema) AS objects
       FROM pragma_user_version, pragma_application_id`,
    )
    .all() as [{ version: number; application: number; objects: number }];
  if (objects === 0 && version === 0) return 0;
  if (application !== APPLICATION_ID) throw damaged(file, "it is some other SQLite database");
  refuseNewer(version, file);
  return version;
}

export function refuseNewer(version: number, file: string): void {
  if (version <= SCHEMA_VERSION) return;
  throw new AwfError(
    "unsupported-version",
    `The record ${file} was written by a newer awf: its version is ${version}, and this awf reads up to ${SCHEMA_VERSION}. Upgrade awf.`,
  );
}

/**
 * Call inside a write transaction. Does nothing if another process created the tables while this
 * one waited.
 */
export function createTables(database: Database, file: string): void {
  if (schemaVersionOf(database, file) > 0) return;
  database.exec(TABLES);
  database.exec(`PRAGMA user_version = ${SCHEMA_VERSION}`);
}
