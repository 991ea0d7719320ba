import type { LatestFilter, RunSummary } from "@awf/core";
import type { Database } from "./database.ts";
import { tablesLockOf } from "./tables.ts";

// These are expression indexes on the summary, so an older awf keeps them up to date without
// knowing of them. They match the text, since Postgres's JSON operators refuse a summary that
// contains a NUL.

const ACTIVITY = `(substring(summary from '"updatedAt":([^,}]+)')::float8)`;
const NEEDS_YOU = `(summary LIKE '%"held":{%' OR summary NOT LIKE '%"openQuestions":0%')`;
const SAYS_FAILED = `summary LIKE '%"failed":true%'`;
/**
 * An older awf wrote any summary that has no `usage`, and such a summary does not say whether the
 * run failed.
 */
const MAY_HAVE_FAILED = `(${SAYS_FAILED} OR summary NOT LIKE '%"usage":{%')`;

const showsFailure = (schema: string): string =>
  `(${SAYS_FAILED} OR status NOT IN ('completed', 'cancelled') OR (
     SELECT count(*) > 0 FROM ${schema}.entries WHERE entries.ref = runs.ref
       AND body LIKE '%"type":"item-ended"%' AND body LIKE '%"ok":false%'))`;

/** Creates the indexes unless they exist. A role that does not own the table goes without them. */
export const activityIndexesIn = (schema: string): string => `DO $$ BEGIN
    IF to_regclass('${schema}.runs_failed') IS NOT NULL THEN RETURN; END IF;
    PERFORM ${tablesLockOf(schema)};
    CREATE INDEX IF NOT EXISTS runs_by_activity ON ${schema}.runs (${ACTIVITY}, number);
    CREATE INDEX IF NOT EXISTS runs_needing_you ON ${schema}.runs (${ACTIVITY}, number)
      WHERE ${NEEDS_YOU};
    CREATE INDEX IF NOT EXISTS runs_failed ON ${schema}.runs (${ACTIVITY}, number)
      WHERE ${MAY_HAVE_FAILED};
  EXCEPTION WHEN insufficient_privilege THEN NULL;
  END $$`;

export async function readLatestRuns(
  database: Database,
  { workflow, only, since, limit }: LatestFilter,
): Promise<RunSummary[]> {
  const { schema } = database;
  const conditions = {
    "needs-you": NEEDS_YOU,
    failed: `${MAY_HAVE_FAILED} AND ${showsFailure(schema)}`,
  };
  const rows = await database.query<{ summary: string }>(
    `SELECT summary FROM ${schema}.runs
     WHERE ${only ? conditions[only] : "TRUE"} AND ($1::text IS NULL OR workflow = $1)
       AND ($2::float8 IS NULL OR ${ACTIVITY} >= $2)
     ORDER BY ${ACTIVITY} DESC, number DESC LIMIT $3`,
    [workflow, since, limit],
  );
  return rows.map(({ summary }) => JSON.parse(summary));
}
