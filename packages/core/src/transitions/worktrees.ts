import type { EntryOf } from "../entries.ts";
import type { RunState } from "../state.ts";
import { without } from "./updates.ts";

/**
 * The worktree is listed as unfinished until it is made, so that no checkpoint is taken of half its
 * files.
 */
export function worktreeStarted(state: RunState, entry: EntryOf<"worktree-started">): RunState {
  const { type: _type, at: _at, afresh, ...started } = entry;
  const { key } = started;
  const earlier = state.unfinishedWorktrees.get(key) ?? state.worktrees.get(key);
  // A worktree that is made afresh still needs its restore, since its git branch may hold work from
  // an overruled assumption. A remote run does not: the new worker never had that work.
  const { restoring } = earlier ?? {};
  const stillDue = restoring?.keepAt && !state.start?.launch.remote && { restoring };
  const worktree = { ...(afresh ? stillDue : earlier), ...started };
  return {
    ...state,
    worktrees: without(state.worktrees, key),
    unfinishedWorktrees: new Map(state.unfinishedWorktrees).set(key, worktree),
  };
}

export function worktreeMade(state: RunState, entry: EntryOf<"worktree-made">): RunState {
  const { type: _type, at: _at, ...made } = entry;
  const { key } = made;
  const { checkpoint, restoring } =
    state.unfinishedWorktrees.get(key) ?? state.worktrees.get(key) ?? {};
  const worktree = { ...made, ...(checkpoint && { checkpoint }), ...(restoring && { restoring }) };
  return {
    ...state,
    worktrees: new Map(state.worktrees).set(key, worktree),
    unfinishedWorktrees: without(state.unfinishedWorktrees, key),
  };
}

export function checkpointSaved(state: RunState, entry: EntryOf<"checkpoint-saved">): RunState {
  const { worktree: key, commit, tree, head } = entry;
  const worktree = state.worktrees.get(key);
  if (!worktree) return state;
  const saved = { ...worktree, checkpoint: { commit, tree, head } };
  return { ...state, worktrees: new Map(state.worktrees).set(key, saved) };
}

export function folderConfined(state: RunState, entry: EntryOf<"folder-confined">): RunState {
  const { type: _type, at: _at, ...confined } = entry;
  return { ...state, confined: new Map(state.confined).set(confined.folder, confined) };
}
