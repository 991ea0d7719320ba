// For awf's own packages. Anything here may change or go in any release.

export { checkBranchName, checkedOutError, targetProblem } from "./branch-names.ts";
export { changedPaths } from "./changed-paths.ts";
export {
  type ChangedFile,
  changedFiles,
  type DiffRange,
  firstAncestor,
  patchOf,
} from "./checkpoints/diff.ts";
export {
  checkpointRef,
  keepUnder,
  overruledRef,
  type RunIdentity,
  removeCheckpoints,
} from "./checkpoints/refs.ts";
export { checkpointOfCommit, hasCheckpoint, restoreCheckpoint } from "./checkpoints/restore.ts";
export { type SavedCheckpoint, saveCheckpoint } from "./checkpoints/save.ts";
export { snapshotAround } from "./checkpoints/snapshot.ts";
export { commitFolders } from "./confined/git-folders.ts";
export { steeringFiles } from "./confined/steering-files.ts";
export { withoutRepositoryVariables } from "./environment.ts";
export { GitError } from "./git.ts";
export { identitySettings } from "./identity.ts";
export type {
  Abandoning,
  Candidate,
  LandingRequest,
  TryResult,
  Verdict,
} from "./landing/contract.ts";
export { abandonLanding, tryLanding } from "./landing/land.ts";
export { type BranchSurvey, type Survey, survey } from "./survey.ts";
export type { Tree } from "./tree.ts";
export {
  checkBranchIsFree,
  freshBranch,
  hasWorkSince,
  localBranches,
  namedBranch,
} from "./worktrees/branches.ts";
export { adopt, checkOut, foldersOfCommit } from "./worktrees/checkout.ts";
export { copyFiles, makeFolders } from "./worktrees/copies.ts";
export { usualFolder } from "./worktrees/folders.ts";
export { projectOfWorktree, standingOf } from "./worktrees/links.ts";
export { relinkWorktrees, worktreesMadeFor } from "./worktrees/relink.ts";
export { removeWorktree, unsavedWork } from "./worktrees/removal.ts";
export {
  forTask,
  headCommit,
  type Note,
  openRepository,
  type Repository,
} from "./worktrees/repository.ts";
export { describeUncommitted } from "./worktrees/uncommitted.ts";
