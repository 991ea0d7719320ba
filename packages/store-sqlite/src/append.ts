import { type AppendResult, type Change, entryIndexOf, parseRunRef } from "@awf/core";
import type { Connection } from "./connection.ts";

/** Call inside a write transaction. */
export function append(connection: Connection, change: Change): AppendResult {
  const { position, entries, summary } = change;
  const { ref } = summary;
  const { workflow = "", id } = parseRunRef(ref);
  const [run] = connection.all<{ ref: string; position: number }>(
    "SELECT ref, position FROM runs WHERE ref = ? COLLATE NOCASE",
    ref,
  );
  if (run && run.ref !== ref) return { kind: "clash", ref: run.ref };
  if ((run?.position ?? 0) !== position) return { kind: "conflict" };

  connection.run(
    `INSERT INTO runs (ref, workflow, id, position, status, due_at, summary)
     VALUES (?, ?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET position = excluded.position, status = excluded.status,
       due_at = excluded.due_at, summary = excluded.summary`,
    ref,
    workflow,
    id,
    position + entries.length,
    summary.status,
    summary.dueAt ?? null,
    JSON.stringify(summary),
  );
  for (const [offset, entry] of entries.entries()) {
    const { inbox, opens, closes } = entryIndexOf(entry);
    connection.run(
      "INSERT INTO entries (ref, workflow, position, inbox, listed, body) VALUES (?, ?, ?, ?, ?, ?)",
      ref,
      workflow,
      position + offset,
      Number(inbox),
      Number(inbox && summary.hasParticipant),
      JSON.stringify(entry),
    );
    if (opens !== undefined) {
      connection.run("INSERT INTO open_questions VALUES (?, ?, last_insert_rowid())", ref, opens);
    }
    if (closes !== undefined) {
      connection.run("DELETE FROM open_questions WHERE ref = ? AND id = ?", ref, closes);
    }
  }
  return { kind: "appended" };
}
