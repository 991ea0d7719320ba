import type { Connection } from "./connection.ts";

export interface RunRow {
  readonly number: number;
  readonly ref: string;
  readonly position: number;
  readonly status: string;
  readonly dueAt: number | null;
}

/** Ignores letter case, as the index on `ref` does. Compare the row's `ref` for an exact match. */
export function findRun(connection: Connection, ref: string): RunRow | undefined {
  return connection.all<RunRow>(
    "SELECT number, ref, position, status, due_at AS dueAt FROM runs WHERE ref = ? COLLATE NOCASE",
    ref,
  )[0];
}
