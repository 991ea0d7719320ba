import type { Connection } from "./connection.ts";
import { findRun } from "./find-run.ts";
import { removeSnapshot } from "./snapshots.ts";

/** Call inside a write transaction. AUTOINCREMENT keeps the removed `seq`s from being reused. */
export function remove(connection: Connection, ref: string, position: number): boolean {
  const run = findRun(connection, ref);
  if (run?.ref !== ref || run.position !== position) return false;
  removeSnapshot(connection, ref);
  connection.run("DELETE FROM open_questions WHERE ref = ?", ref);
  connection.run("DELETE FROM entries WHERE ref = ?", ref);
  connection.run("DELETE FROM runs WHERE number = ?", run.number);
  return true;
}
