import { type AppendResult, type Change, entryIndexOf, parseRunRef } from "@awf/core";
import { isListed } from "@awf/core/internal";
import type { Connection } from "./connection.ts";
import { findRun } from "./find-run.ts";
import { addActivityIndexes } from "./latest-runs.ts";
import { addOpenQuestion } from "./open-questions.ts";

/** Call inside a write transaction. */
export function append(connection: Connection, change: Change): AppendResult {
  const { position, entries, summary } = change;
  const { ref } = summary;
  const { workflow = "", id } = parseRunRef(ref);
  const run = findRun(connection, ref);
  if (run && run.ref !== ref) return { kind: "clash", ref: run.ref };
  if ((run?.position ?? 0) !== position) return { kind: "conflict" };
  connection.raiseFormat();

  const { status, dueAt = null } = summary;
  const progress = [position + entries.length, JSON.stringify(summary)];
  // Setting a column rewrites its index even if the value is the same, which adds pages to sync.
  if (run?.status === status && run.dueAt === dueAt) {
    connection.run(
      "UPDATE runs SET position = ?, summary = ? WHERE number = ?",
      ...progress,
      run.number,
    );
  } else {
    addActivityIndexes(connection);
    connection.run(
      `INSERT INTO runs (position, summary, ref, workflow, id, status, due_at)
       VALUES (?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET position = excluded.position, status = excluded.status,
         due_at = excluded.due_at, summary = excluded.summary`,
      ...[...progress, ref, workflow, id, status, dueAt],
    );
  }
  const listed = isListed({ entries, summary });
  for (const [offset, entry] of entries.entries()) {
    const { inbox, opens, closes } = entryIndexOf(entry);
    const body = JSON.stringify(entry);
    connection.run(
      "INSERT INTO entries (ref, workflow, position, inbox, listed, body) VALUES (?, ?, ?, ?, ?, ?)",
      ref,
      workflow,
      position + offset,
      Number(inbox),
      Number(inbox && listed),
      body,
    );
    if (opens !== undefined) addOpenQuestion(connection, { ref, id: opens, body });
    if (closes !== undefined) {
      connection.run("DELETE FROM open_questions WHERE ref = ? AND id = ?", ref, closes);
    }
  }
  return { kind: "appended" };
}
