import type { EntryOf } from "../entries.ts";
import type { RunState } from "../state.ts";

export function worktreeMade(state: RunState, entry: EntryOf<"worktree-made">): RunState {
  const { type: _type, at: _at, ...made } = entry;
  const worktree = { ...state.worktrees.get(made.key), ...made };
  return { ...state, worktrees: new Map(state.worktrees).set(made.key, worktree) };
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
