import type { LatestFilter, RunSummary } from "@awf/core";
import type { Connection } from "./connection.ts";

// These are expression indexes on the summary, so an older awf keeps them up to date without
// knowing of them.

const ACTIVITY = "json_extract(summary, '$.updatedAt')";
/** A live run is left out of the index, or each of its appends would have one more page to sync. */
const NOT_RUNNING = "status <> 'running'";
const NEEDS_YOU = `(instr(summary, '"held":{') OR NOT instr(summary, '"openQuestions":0'))`;
const SAYS_FAILED = `instr(summary, '"failed":true')`;
/**
 * An older awf wrote any summary that has no `usage`, and such a summary does not say whether the
 * run failed.
 */
const MAY_HAVE_FAILED = `(${SAYS_FAILED} OR NOT instr(summary, '"usage":{'))`;
const SHOWS_FAILURE = `(${SAYS_FAILED} OR status NOT IN ('completed', 'cancelled') OR EXISTS (
  SELECT 1 FROM entries INDEXED BY entries_by_run WHERE entries.ref = runs.ref
    AND instr(body, '"type":"item-ended"') AND instr(body, '"ok":false')))`;

const INDEXES = {
  runs_by_activity: NOT_RUNNING,
  runs_needing_you: NEEDS_YOU,
  runs_failed: MAY_HAVE_FAILED,
};

/** Call inside a write transaction. The record's format does not change. */
export function addActivityIndexes(connection: Connection): void {
  if (hasIndexes(connection)) return;
  for (const [name, condition] of Object.entries(INDEXES))
    connection.run(`CREATE INDEX ${name} ON runs (${ACTIVITY}) WHERE ${condition}`);
}

/** A record that only an older awf has written has no such indexes, and is scanned. */
export function readLatestRuns(connection: Connection, filter: LatestFilter): RunSummary[] {
  const { workflow, only, since = Number.MIN_SAFE_INTEGER, limit } = filter;
  const indexed = hasIndexes(connection);
  const read = (index: string, condition: string) =>
    connection.all<{ summary: string; activity: number; number: number }>(
      `SELECT summary, ${ACTIVITY} AS activity, number FROM runs ${indexed ? `INDEXED BY ${index}` : ""}
       WHERE ${condition} AND ${ACTIVITY} >= ? AND workflow = coalesce(?, workflow)
       ORDER BY ${ACTIVITY} DESC, number DESC LIMIT ?`,
      since,
      workflow ?? null,
      limit ?? -1,
    );
  const rows =
    only === "needs-you"
      ? read("runs_needing_you", NEEDS_YOU)
      : only === "failed"
        ? read("runs_failed", `${MAY_HAVE_FAILED} AND ${SHOWS_FAILURE}`)
        : [
            ...read("runs_by_activity", NOT_RUNNING),
            ...read("runs_by_status", "status = 'running'"),
          ];
  return rows
    .sort((a, b) => b.activity - a.activity || b.number - a.number)
    .slice(0, limit)
    .map(({ summary }) => JSON.parse(summary));
}

function hasIndexes(connection: Connection): boolean {
  return connection.has("runs_failed");
}
