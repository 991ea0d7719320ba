import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { isFolder } from "@awf/files/internal";
import {
  adopt,
  checkBranchIsFree,
  checkOut,
  copyFiles,
  describeUncommitted,
  foldersOfCommit,
  forTask,
  freshBranch,
  hasCheckpoint,
  hasWorkSince,
  headCommit,
  localBranches,
  makeFolders,
  namedBranch,
  openRepository,
  type Repository,
  relinkWorktrees,
  standingOf,
  type Tree,
  usualFolder,
} from "@awf/git/internal";
import {
  type RecordedWorktree,
  usualBranch,
  usualPlace,
  type WorktreeHost,
  type WorktreePlan,
  type WorktreeRequest,
  type WorktreeTask,
} from "./worktree-host.ts";
import { freePlace, hideFromGit, placeOf } from "./worktree-places.ts";

/** Real worktrees, for one attempt. */
export function gitWorktrees(gitEnv: () => Tree["env"]): WorktreeHost {
  let opened: Repository | undefined;
  async function repositoryOf(task: WorktreeTask, tree?: Tree): Promise<Repository> {
    const { project, signal } = task;
    opened ??= await openRepository({ cwd: project, env: gitEnv() });
    return forTask(opened, { signal, runsHooks: !mayHoldAgentsFiles(task, tree) });
  }

  return {
    gitEnv,
    runsSetup: () => true,

    unrecorded(project, ref) {
      const folder = usualFolder(project, ref);
      const names = existsSync(folder) ? readdirSync(folder) : [];
      return names.filter((name) => existsSync(join(folder, name, ".git")));
    },

    async plan(task, request) {
      const repository = await repositoryOf(task);
      const found = await adoptable(repository, task, request);
      return {
        ...(found ?? (await planNew(repository, task, request))),
        cwd: repository.prefix.slice(0, -1),
      };
    },

    async find(task, { tree: { path } }) {
      const repository = await repositoryOf(task);
      if ((await relinkWorktrees(task.project, [path])).length > 0) {
        throw new Error(
          `${path} belongs to the folder that this one was copied from, and its repository was not copied with it. Copy the whole repository, or delete the original`,
        );
      }
      return foldersOfCommit(repository, path);
    },

    async replan(task, { tree, branch, base, checkpoint }) {
      const repository = await repositoryOf(task);
      const isAnothers = standingOf(repository.common, tree.path) === "elsewhere";
      // On another machine, the recorded root folder may not exist.
      const hasRoot = isFolder(resolve(tree.path, "../../../.."));
      const stays = !isAnothers && (hasRoot || placeOf(task) === tree.path);
      const path = stays ? tree.path : freePlace(repository, task);
      const users = { ...tree, path: repository.top, confined: false };
      if (checkpoint && (await hasCheckpoint(users, checkpoint))) return { path };
      const start = await namedBranch(repository, branch, base).catch(() =>
        namedBranch(repository, branch, "HEAD"),
      );
      return { path, start };
    },

    async checkOut(task, recorded, resumed) {
      const repository = await repositoryOf(task, recorded.tree);
      await hideFromGit(task.project, recorded.tree.path);
      await checkOut(repository, { ...recorded, resumed }, task.note);
      // The run's folder may not be in any commit yet.
      await makeFolders(recorded.tree.path, recorded.cwd ?? "");
    },

    copy: async (task, recorded, patterns) =>
      copyFiles(await repositoryOf(task, recorded.tree), recorded, patterns, task.note),

    async uncommitted(task, { tree }) {
      const { top: path } = await repositoryOf(task);
      return describeUncommitted({ ...tree, path, confined: mayHoldAgentsFiles(task, tree) });
    },

    sourceOf: async (task, commit, others) => sourceOf(await repositoryOf(task), commit, others),
  };
}

/**
 * The user's checkout also has a sandboxed agent's files, once that agent's work has landed there.
 */
function mayHoldAgentsFiles(task: WorktreeTask, tree: Tree | undefined): boolean {
  return task.isProjectConfined || tree?.confined === true;
}

async function sourceOf(
  repository: Repository,
  commit: string,
  others: readonly RecordedWorktree[],
): Promise<string | undefined> {
  for (const other of others.filter(({ tree }) => tree.confined))
    if (await hasWorkSince(repository, commit, other)) return other.tree.path;
  return undefined;
}

type Place = Omit<WorktreePlan, "cwd">;

async function planNew(
  repository: Repository,
  task: WorktreeTask,
  { base = "HEAD", branch: named, others }: WorktreeRequest,
): Promise<Place> {
  const reserved = others.map(({ branch }) => branch);
  const { isNew, ...chosen } =
    named === undefined
      ? await freshBranch(repository, usualBranch(task), base, reserved)
      : await namedBranch(repository, named, base);
  const path = freePlace(repository, task);
  if (!isNew) await checkBranchIsFree(repository, chosen.branch, [path]);
  const derivesFrom = await sourceOf(repository, chosen.base, others);
  const startsAtHead = isNew && (base === "HEAD" || chosen.base === (await headCommit(repository)));
  return { ...chosen, path, startsAtHead, derivesFrom };
}

/**
 * Finds an unrecorded worktree that this run can adopt. If awf 0.0.0 began the run, the worktree is
 * the run's own. A worktree that another run left is adopted only if the code names its branch,
 * because git lets only one folder check out a branch.
 */
async function adoptable(
  repository: Repository,
  task: WorktreeTask,
  { branch: named, mayBeUnrecorded, treeAt }: WorktreeRequest,
): Promise<Place | undefined> {
  if (!mayBeUnrecorded && named === undefined) return undefined;
  const path = mayBeUnrecorded ? usualPlace(task) : placeOf(task);
  const standing = standingOf(repository.common, path);
  const expected = named ?? usualBranch(task);
  if (standing === "whole" || (standing === "partial" && mayBeUnrecorded)) {
    const found = await adopt(repository, treeAt(path), expected, mayBeUnrecorded);
    return found && { ...found, path, adopted: true };
  }
  if (named !== undefined) return undefined;
  // If the branch exists, the worktree was made and its folder has since been deleted.
  const base = (await localBranches(repository)).get(expected);
  return base === undefined ? undefined : { path, branch: expected, base, adopted: true };
}
