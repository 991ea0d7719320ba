import type { Entry, InboxQuery, InboxScope, RunFilter, RunSummary, StoredEntry } from "@awf/core";
import type { Database } from "./database.ts";

interface EntryRow {
  /** The driver gives a `bigint` as text. */
  readonly seq: string;
  readonly ref: string;
  readonly body: string;
}

export async function readRun(database: Database, ref: string, after: number): Promise<Entry[]> {
  const rows = await database.query<Pick<EntryRow, "body">>(
    `SELECT body FROM ${database.schema}.entries WHERE ref = $1 AND position >= $2 ORDER BY position`,
    [ref, after],
  );
  return rows.map(({ body }) => JSON.parse(body));
}

// Postgres plans each statement with its values, so a condition on an absent value costs nothing.

export async function readRuns(database: Database, filter: RunFilter): Promise<RunSummary[]> {
  const { id, workflow, status, dueBy, limit } = filter;
  const rows = await database.query<{ summary: string }>(
    `SELECT summary FROM ${database.schema}.runs
     WHERE ($1::text IS NULL OR id = $1) AND ($2::text IS NULL OR workflow = $2)
       AND ($3::text IS NULL OR status = $3) AND ($4::float8 IS NULL OR due_at <= $4)
     ORDER BY number DESC LIMIT $5`,
    [id, workflow, status, dueBy, limit],
  );
  return rows.reverse().map(({ summary }) => JSON.parse(summary));
}

export async function readInbox(database: Database, query: InboxQuery): Promise<StoredEntry[]> {
  const { ref, workflow, after, limit, everyRun = false } = query;
  const rows = await database.query<EntryRow>(
    `SELECT seq, ref, body FROM ${database.schema}.entries
     WHERE ($1::text IS NULL AND (listed OR $5) OR ref = $1) AND ($2::text IS NULL OR workflow = $2)
       AND seq > $3
     ORDER BY seq LIMIT $4`,
    [ref, workflow, after, limit, everyRun],
  );
  return rows.map(storedEntryOf);
}

export async function readOpenQuestions(
  database: Database,
  { ref, workflow }: InboxScope,
): Promise<StoredEntry[]> {
  const { schema } = database;
  const rows = await database.query<EntryRow>(
    `SELECT seq, ref, body FROM ${schema}.open_questions JOIN ${schema}.entries USING (ref, position)
     WHERE ($1::text IS NULL OR ref = $1) AND ($2::text IS NULL OR workflow = $2)
     ORDER BY seq`,
    [ref, workflow],
  );
  return rows.map(storedEntryOf);
}

export async function readHead(database: Database): Promise<number> {
  const [row] = await database.query<{ head: string }>(
    `SELECT head FROM ${database.schema}.record`,
  );
  return Number(row?.head ?? 0);
}

function storedEntryOf({ seq, ref, body }: EntryRow): StoredEntry {
  return { seq: Number(seq), ref, entry: JSON.parse(body) };
}
