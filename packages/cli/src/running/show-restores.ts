import { entries } from "@awf/client";
import { locate } from "@awf/client/coordinator";
import { apply, initialState } from "@awf/core";
import { stderr } from "../terminal/output.ts";
import { restoreLines } from "../terminal/restore-lines.ts";

/**
 * Follows an attempt in another process until its `--clean` is done, and prints where old work was
 * saved.
 */
export async function showRestores(ref: string, attempt: number, runRoot: string): Promise<void> {
  // The rewind was recorded with the attempt's start, so it is before this position.
  const { position } = (await locate({ run: ref, runRoot })).state;
  let state = initialState(ref);
  for await (const entry of entries({ run: ref, runRoot, follow: true })) {
    state = apply(state, entry);
    const isRestore = entry.type === "restore-started" || entry.type === "restore-ended";
    if (isRestore && state.attempt === attempt) stderr.lines(restoreLines(entry));
    const pending = [...state.worktrees.values()].some(({ restoring }) => restoring);
    if (state.position >= position && !pending) return;
  }
}
