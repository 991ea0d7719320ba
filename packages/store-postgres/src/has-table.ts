import type { Database } from "./database.ts";

/** Returns a check for a table that a record may gain later. Once it finds the table, it asks no more. */
export function tableCheck(
  table: string,
  retryForMs?: number,
): (database: Database) => Promise<boolean> {
  let exists = false;
  return async (database) => {
    const sql = "SELECT WHERE to_regclass($1) IS NOT NULL";
    exists ||= (await database.query(sql, [`${database.schema}.${table}`], retryForMs)).length > 0;
    return exists;
  };
}
