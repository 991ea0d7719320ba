import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "@awf/core";

/**
 * Appends whole lines to a file that only its owner can read. Writes are synchronous, so a slow
 * disk slows the harness and no backlog builds up. Never throws: a full disk gives one warning,
 * and does not cost the turn.
 */
export function transcriptWriter(
  path: string,
  redact = (text: string): string => text,
): (lines: readonly string[]) => void {
  let hasFolder = false;
  let warned = false;
  return (lines) => {
    try {
      if (!hasFolder) mkdirSync(dirname(path), { recursive: true });
      hasFolder = true;
      appendFileSync(path, `${redact(lines.join("\n"))}\n`, { mode: 0o600 });
    } catch (error) {
      if (!warned) process.emitWarning(`The transcript ${path} has gaps: ${messageOf(error)}`);
      warned = true;
    }
  };
}
