import type { EntryOf } from "../entries.ts";
import type { RunState } from "../state.ts";
import type { WorktreeState } from "../workspace/worktrees.ts";

export function restoresPlanned(state: RunState, { restores = [] }: EntryOf<"rewound">): RunState {
  return restores.reduce(
    (planned, { worktree, to, keepAt }) =>
      withWorktree(planned, worktree, ({ restoring }) => {
        const refs = restoring?.keepAt ? [...(keepAt ?? []), ...restoring.keepAt] : keepAt;
        return { restoring: { to, ...(refs && { keepAt: refs }) } };
      }),
    state,
  );
}

export function restoreStarted(state: RunState, entry: EntryOf<"restore-started">): RunState {
  return withWorktree(state, entry.worktree, ({ restoring }) => ({
    restoring: restoring && { ...restoring, replaced: entry.replaced },
  }));
}

export function restoreEnded(state: RunState, entry: EntryOf<"restore-ended">): RunState {
  return withWorktree(state, entry.worktree, ({ restoring, checkpoint }) => ({
    restoring: undefined,
    checkpoint: restoring && entry.failed === undefined ? restoring.to : checkpoint,
  }));
}

function withWorktree(
  state: RunState,
  key: string,
  change: (worktree: WorktreeState) => Partial<WorktreeState>,
): RunState {
  // A killed attempt may have been remaking the worktree. It is then restored once it is finished.
  const list = state.worktrees.has(key) ? "worktrees" : "unfinishedWorktrees";
  const worktree = state[list].get(key);
  if (!worktree) return state;
  return { ...state, [list]: new Map(state[list]).set(key, { ...worktree, ...change(worktree) }) };
}
