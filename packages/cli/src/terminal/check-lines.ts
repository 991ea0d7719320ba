import type { CheckEntry } from "@awf/core/internal";
import { headline, quotedEnd } from "./quoting.ts";

/** How the check of an agent's result reads in the log. */
export function checkLines(entry: CheckEntry): string[] {
  const { agent } = entry;
  if (entry.type === "check-changed")
    return [`· the check of ${agent}'s task was ${entry.terms ? "edited" : "removed"}`];
  // A check that runs a command is already logged by `commandLines`.
  if (entry.type === "check-started")
    return entry.inCode ? headline(`▶ check starts: ${entry.command}`) : [];

  const { result, command, output = "" } = entry;
  const count = `try ${entry.try} of ${entry.tries}`;
  if (result === "unchanged") return [`! ${agent} has changed no file (${count})`];
  if (command === undefined) return [];
  if (result === "passed") return [`✓ ${agent} passed its check`];
  if (result === "broken") return [];
  // After the last try, the outcome's own lines have the output.
  const end = entry.try < entry.tries ? quotedEnd(output) : [];
  return [`! ${agent} failed its check (${count})`, ...end];
}
