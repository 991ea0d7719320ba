import type { EntryOf } from "@awf/core";
import type { RewindPreview } from "@awf/engine/internal";
import { headline } from "./quoting.ts";

/** What `--clean` or an overruling does to one worktree. */
export function restoreLines(entry: EntryOf<"restore-started" | "restore-ended">): string[] {
  const worktree = `the worktree ${entry.worktree}`;
  if (entry.type === "restore-started")
    return [`· what ${worktree} held is saved as ${entry.replaced.ref}`];
  return entry.failed === undefined
    ? [`✓ ${worktree} is back where the redone work began`]
    : headline(`✗ ${worktree} was not restored: ${entry.failed}`);
}

/** What `--clean`, or undoing an assumption, would do. */
export function wouldRestoreLines(restores: RewindPreview["restores"]): string[] {
  if (!restores) return [];
  if (restores.length === 0)
    return ["--clean would restore nothing: the redone work used no worktree."];
  return [
    "These worktrees would be saved, and then restored:",
    ...restores.map(
      ({ worktree, commit, head }) =>
        `    ${worktree} to checkpoint ${commit.slice(0, 12)}, with its branch at ${head.slice(0, 12)}`,
    ),
  ];
}
