import type { Entry, InboxQuery, InboxScope, RunFilter, RunSummary, StoredEntry } from "@awf/core";
import type { Connection } from "./connection.ts";
import type { Parameter } from "./driver.ts";
import { hasCopies } from "./open-questions.ts";

// Each query names its index, so a query that could not use the index fails instead of scanning.

interface EntryRow {
  readonly seq: number;
  readonly ref: string;
  readonly body: string;
}

export function readRun(connection: Connection, ref: string, after: number): Entry[] {
  return connection
    .all<Pick<EntryRow, "body">>(
      `SELECT body FROM entries INDEXED BY entries_by_run
       WHERE ref = ? AND position >= ? ORDER BY position`,
      ref,
      after,
    )
    .map(({ body }) => JSON.parse(body));
}

export function readRuns(connection: Connection, filter: RunFilter): RunSummary[] {
  const { sql, values } = where({
    "id = ?": filter.id,
    "due_at <= ?": filter.dueBy,
    "status = ?": filter.status,
    "workflow = ?": filter.workflow,
  });
  return connection
    .all<{ summary: string }>(
      `SELECT summary FROM runs ${narrowestIndex(filter)} WHERE ${sql} ORDER BY number DESC LIMIT ?`,
      ...values,
      filter.limit ?? -1,
    )
    .reverse()
    .map(({ summary }) => JSON.parse(summary));
}

export function readInbox(connection: Connection, query: InboxQuery): StoredEntry[] {
  const { ref, workflow, after, limit } = query;
  const { sql, values } = where({ "ref = ?": ref, "workflow = ?": workflow, "seq > ?": after });
  return connection
    .all<EntryRow>(
      `SELECT seq, ref, body FROM entries ${inboxSource(query)} AND ${sql} ORDER BY seq LIMIT ?`,
      ...values,
      limit,
    )
    .map(storedEntryOf);
}

export function readOpenQuestions(connection: Connection, scope: InboxScope): StoredEntry[] {
  const { sql, values } = where({ "open.ref = ?": scope.ref, "workflow = ?": scope.workflow });
  // CROSS JOIN keeps the small table as the outer loop.
  const source =
    scope.workflow === undefined && hasCopies(connection)
      ? "copy AS body FROM open_questions AS open"
      : "body FROM open_questions AS open CROSS JOIN entries USING (seq)";
  // One JSON list for each column: a driver takes longer to hand over a row than SQLite to read it.
  const [{ seqs, refs, bodies }] = connection.all(
    `SELECT json_group_array(seq) AS seqs, json_group_array(ref) AS refs, group_concat(body) AS bodies
     FROM (SELECT seq, open.ref, ${source} WHERE ${sql})`,
    ...values,
  ) as [{ seqs: string; refs: string; bodies: string | null }];
  const [ref, entry] = [JSON.parse(refs), JSON.parse(`[${bodies ?? ""}]`)];
  return (JSON.parse(seqs) as number[])
    .map((seq, row) => ({ seq, ref: ref[row], entry: entry[row] }))
    .sort((a, b) => a.seq - b.seq);
}

export function readHead(connection: Connection): number {
  const sql = "SELECT seq FROM sqlite_sequence WHERE name = 'entries'";
  return connection.all<{ seq: number }>(sql)[0]?.seq ?? 0;
}

function inboxSource({ ref, workflow, everyRun }: InboxQuery): string {
  if (ref !== undefined) return "INDEXED BY inbox_by_run WHERE inbox";
  // The table itself is in `seq` order.
  if (everyRun) return "NOT INDEXED WHERE inbox";
  return `INDEXED BY ${workflow === undefined ? "inbox_by_seq" : "inbox_by_workflow"} WHERE listed`;
}

function narrowestIndex({ id, dueBy, status, workflow }: RunFilter): string {
  if (id !== undefined) return "INDEXED BY runs_by_id";
  if (dueBy !== undefined) return "INDEXED BY runs_by_due";
  if (status !== undefined) return "INDEXED BY runs_by_status";
  return workflow === undefined ? "" : "INDEXED BY runs_by_workflow";
}

/** Builds a WHERE clause from the conditions that have a value. */
function where(conditions: Record<string, Parameter | undefined>) {
  const given = Object.entries(conditions).flatMap(([sql, value]) =>
    value === undefined ? [] : [{ sql, value }],
  );
  return {
    sql: given.map(({ sql }) => sql).join(" AND ") || "TRUE",
    values: given.map(({ value }) => value),
  };
}

function storedEntryOf({ seq, ref, body }: EntryRow): StoredEntry {
  return { seq, ref, entry: JSON.parse(body) };
}
