import type { CheckEntry } from "@awf/core/internal";
import { headline, quoted } from "./message-lines.ts";

const MOST_LINES = 5;

/** How the check of an agent's result reads in the log. */
export function checkLines(entry: CheckEntry): string[] {
  const { agent } = entry;
  if (entry.type === "check-changed")
    return [`· the check of ${agent}'s task was ${entry.terms ? "edited" : "removed"}`];
  if (entry.type === "check-started")
    return entry.command === undefined ? [] : [`▶ ${agent}'s result is checked (try ${entry.try})`];

  const { result, command, output = "" } = entry;
  const count = `try ${entry.try} of ${entry.tries}`;
  if (result === "unchanged") return [`! ${agent} has changed no file (${count})`];
  if (command === undefined) return [];
  if (result === "passed") return headline(`✓ ${agent} passed its check: ${command}`);
  if (result === "broken") return [];
  // After the last try, the outcome's own lines have the output.
  const end = entry.try < entry.tries && output.split("\n").slice(-MOST_LINES).join("\n");
  return [
    ...headline(`! ${agent} failed its check (${count}): ${command}`),
    ...(end ? quoted(end) : []),
  ];
}
