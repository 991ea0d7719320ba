import type { EntryOf } from "@awf/core";
import { headline } from "./message-lines.ts";

/** What `--clean` does to one worktree. */
export function restoreLines(entry: EntryOf<"restore-started" | "restore-ended">): string[] {
  const worktree = `the worktree ${entry.worktree}`;
  if (entry.type === "restore-started")
    return [`· what ${worktree} held is saved as ${entry.replaced.ref}`];
  return entry.failed === undefined
    ? [`✓ ${worktree} is back where the redone work began`]
    : headline(`✗ ${worktree} was not restored: ${entry.failed}`);
}
