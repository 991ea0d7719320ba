import { type AppendResult, type Change, entryIndexOf, parseRunRef } from "@awf/core";
import { isListed } from "@awf/core/internal";
import type { Database } from "./database.ts";
import { newer, replaced } from "./failures.ts";
import { SCHEMA_VERSION } from "./schema.ts";
import { channelOf, THE_RUN } from "./tables.ts";

/** With `raiseFormat`, a successful append also raises an older record to the current format. */
export async function append(
  database: Database,
  recordId: string,
  { position, entries, summary }: Change,
  raiseFormat: boolean,
): Promise<AppendResult> {
  const { ref, status, dueAt } = summary;
  const listed = isListed({ entries, summary });
  const { workflow = "", id } = parseRunRef(ref);
  const indexes = entries.map(entryIndexOf);
  const values = [
    ...[recordId, SCHEMA_VERSION, crypto.randomUUID()],
    ...[ref, workflow, id, position],
    ...[status, dueAt, JSON.stringify(summary), listed],
    entries.map((entry) => JSON.stringify(entry)),
    indexes.map(({ inbox }) => inbox),
    indexes.map(({ opens }) => opens),
    indexes.map(({ closes }) => closes),
  ];
  const { schema } = database;
  const call = `SELECT ${schema}.append(${values.map((_, n) => `$${n + 1}`)}) AS result`;
  const sql = raiseFormat ? raisingFormat(schema, call) : call;
  const [row] = await database.query<{ result: string }>(sql, values);
  const [kind, other = ""] = row?.result.split(" ") ?? [];
  if (kind === "appended" || kind === "conflict") return { kind };
  if (kind === "clash") return { kind, ref: other };
  const { name } = database.settings;
  throw kind === "newer" ? newer(name, SCHEMA_VERSION) : replaced(name);
}

/**
 * Raises the format and appends in one statement, so both commit together and the statement is safe
 * to send again.
 *
 * The update must come first, since Postgres refuses to update a row that a function in the same
 * statement has changed. So the update repeats the function's check of the run's ($4) position
 * ($7). Like the function, it locks the run before the record.
 */
function raisingFormat(schema: string, call: string): string {
  return `WITH raised AS (
      UPDATE ${schema}.record SET version = $2
      WHERE id = $1 AND version < $2 AND $7 = coalesce((
        SELECT CASE WHEN ref = $4 THEN position ELSE -1 END FROM ${schema}.runs
        WHERE lower(ref) = lower($4 COLLATE "C") FOR UPDATE
      ), 0)
      RETURNING version
    )
    ${call} FROM (SELECT count(*) FROM raised) AS done`;
}

export async function remove(
  database: Database,
  recordId: string,
  ref: string,
  position: number,
): Promise<boolean> {
  const { schema } = database;
  const removed = await database.query(
    `WITH run AS (
       DELETE FROM ${schema}.runs
       WHERE ${THE_RUN} AND position = $2 RETURNING ref
     ), its_entries AS (DELETE FROM ${schema}.entries WHERE ref = (SELECT ref FROM run)),
     its_questions AS (DELETE FROM ${schema}.open_questions WHERE ref = (SELECT ref FROM run))
     SELECT pg_notify($3, ref) FROM run`,
    [ref, position, channelOf(recordId)],
  );
  return removed.length > 0;
}
