import { type AppendResult, type Change, entryIndexOf, parseRunRef } from "@awf/core";
import type { Database } from "./database.ts";
import { newer, replaced } from "./failures.ts";
import { SCHEMA_VERSION } from "./schema.ts";

export async function append(
  database: Database,
  recordId: string,
  { position, entries, summary }: Change,
): Promise<AppendResult> {
  const { ref, status, dueAt, hasParticipant } = summary;
  const { workflow = "", id } = parseRunRef(ref);
  const indexes = entries.map(entryIndexOf);
  const values = [
    ...[recordId, SCHEMA_VERSION, crypto.randomUUID()],
    ...[ref, workflow, id, position],
    ...[status, dueAt, JSON.stringify(summary), hasParticipant],
    entries.map((entry) => JSON.stringify(entry)),
    indexes.map(({ inbox }) => inbox),
    indexes.map(({ opens }) => opens),
    indexes.map(({ closes }) => closes),
  ];
  const [row] = await database.query<{ result: string }>(
    `SELECT ${database.schema}.append(${values.map((_, n) => `$${n + 1}`)}) AS result`,
    values,
  );
  const [kind, other = ""] = row?.result.split(" ") ?? [];
  if (kind === "appended" || kind === "conflict") return { kind };
  if (kind === "clash") return { kind, ref: other };
  const { name } = database.settings;
  throw kind === "newer" ? newer(name, SCHEMA_VERSION) : replaced(name);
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
       WHERE lower(ref) = lower($1 COLLATE "C") AND ref = $1 AND position = $2 RETURNING ref
     ), its_entries AS (DELETE FROM ${schema}.entries WHERE ref = (SELECT ref FROM run)),
     its_questions AS (DELETE FROM ${schema}.open_questions WHERE ref = (SELECT ref FROM run))
     SELECT pg_notify($3, ref) FROM run`,
    [ref, position, `awf_${recordId}`],
  );
  return removed.length > 0;
}
