import type { Connection } from "./connection.ts";
import { removeSnapshot } from "./snapshots.ts";

/** Call inside a write transaction. AUTOINCREMENT keeps the removed `seq`s from being reused. */
export function remove(connection: Connection, ref: string, position: number): boolean {
  const [run] = connection.all<{ number: number; ref: string; position: number }>(
    "SELECT number, ref, position FROM runs WHERE ref = ? COLLATE NOCASE",
    ref,
  );
  if (run?.ref !== ref || run.position !== position) return false;
  removeSnapshot(connection, ref);
  connection.run("DELETE FROM open_questions WHERE ref = ?", ref);
  connection.run("DELETE FROM entries WHERE ref = ?", ref);
  connection.run("DELETE FROM runs WHERE number = ?", run.number);
  return true;
}
