import type { RunListing } from "@awf/client";
import { columns } from "./columns.ts";
import { heldLines } from "./held-lines.ts";
import { localTime } from "./local-time.ts";

/** The table that `awf runs` prints. */
export function listLines(listed: readonly RunListing[]): string[] {
  const table = columns([
    ["RUN", "STATUS", "STARTED", "OPEN QUESTIONS"],
    ...listed.map(({ ref, status, rehearsal, givenUp, held, failed, createdAt, openQuestions }) => [
      ref,
      `${status}${held ? " (held)" : givenUp ? " (given up)" : ""}${failed && status === "completed" ? " (an item failed)" : ""}${rehearsal ? " (rehearsal)" : ""}`,
      localTime(createdAt),
      openQuestions > 0 ? String(openQuestions) : "",
    ]),
  ]);
  return [
    ...table,
    ...listed.flatMap(({ ref, held }) => (held ? ["", ...heldLines(ref, held)] : [])),
  ];
}
