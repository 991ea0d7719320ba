import type { Snapshots } from "@awf/core";
import type { Database } from "./database.ts";
import { tableCheck } from "./has-table.ts";
import { THE_RUN } from "./tables.ts";

/**
 * The first write creates this table. The format does not change, since an older awf ignores the
 * table. A run's number is never reused, and the foreign key drops the snapshot whichever awf
 * removes the run.
 */
const tableIn = (schema: string): string => `
  CREATE TABLE IF NOT EXISTS ${schema}.snapshots (
    run bigint PRIMARY KEY REFERENCES ${schema}.runs ON DELETE CASCADE,
    bytes bytea NOT NULL
  );
  -- Most of the bytes are compressed already.
  ALTER TABLE ${schema}.snapshots ALTER bytes SET STORAGE EXTERNAL;
  `;

/** A snapshot is only a cache, so its queries do not wait for an outage to end. */
const NO_RETRY = 0;

export function snapshotsIn(open: () => Database): Snapshots {
  const hasTable = tableCheck("snapshots", NO_RETRY);
  return {
    async get(ref) {
      const database = open();
      const { schema } = database;
      if (!(await hasTable(database))) return undefined;
      // Base64 is a third shorter than the hex in which Postgres sends a `bytea`.
      const [row] = await database.query<{ text: string }>(
        `SELECT encode(bytes, 'base64') AS text
         FROM ${schema}.snapshots JOIN ${schema}.runs ON number = run WHERE ${THE_RUN}`,
        [ref],
        NO_RETRY,
      );
      return row && Buffer.from(row.text, "base64");
    },
    async put(ref, position, bytes) {
      const database = open();
      const { schema } = database;
      if (!(await hasTable(database))) await makeTable(database);
      await database.query(
        `INSERT INTO ${schema}.snapshots
         SELECT number, $3::bytea FROM ${schema}.runs WHERE ${THE_RUN} AND position >= $2
         ON CONFLICT (run) DO UPDATE SET bytes = excluded.bytes`,
        [ref, position, bytes],
        NO_RETRY,
      );
    },
  };
}

/** One statement, since the foreign key locks `runs`, and a paused process must not keep that lock. */
async function makeTable(database: Database): Promise<void> {
  await database.query(`DO $$ BEGIN ${tableIn(database.schema)} END $$`, [], NO_RETRY);
}
