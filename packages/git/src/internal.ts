// For awf's own packages. Anything here may change or go in any release.

export { identitySettings } from "./identity.ts";
export { relinkWorktrees } from "./relink.ts";
export type { Tree } from "./tree.ts";
export { ensureWorktree, removeWorktree, unsavedWork, type WantedWorktree } from "./worktrees.ts";
