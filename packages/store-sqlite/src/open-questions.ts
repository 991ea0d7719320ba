import type { Connection } from "./connection.ts";

// Format 2 keeps a copy of each open question's entry in `open_questions`. The entries themselves
// lie far apart, so a listing would otherwise read a page for each.

/** Call inside a write transaction that has raised the format, just after inserting the entry. */
export function addOpenQuestion(
  connection: Connection,
  { ref, id, body }: { readonly ref: string; readonly id: string; readonly body: string },
): void {
  if (!hasCopies(connection)) {
    connection.run("ALTER TABLE open_questions ADD COLUMN copy TEXT");
    connection.run(
      "UPDATE open_questions SET copy = (SELECT body FROM entries WHERE seq = open_questions.seq)",
    );
  }
  connection.run(
    "INSERT INTO open_questions (ref, id, seq, copy) VALUES (?, ?, last_insert_rowid(), ?)",
    ref,
    id,
    body,
  );
}

/**
 * False until this awf has opened a question in the record. The answer is not cached: another
 * process may add the column, and a rollback may take it away.
 */
export function hasCopies(connection: Connection): boolean {
  const sql = "SELECT 1 FROM sqlite_schema WHERE name = 'open_questions' AND instr(sql, 'copy')";
  return connection.all(sql).length > 0;
}
