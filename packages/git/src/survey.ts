import { GitError, git, unlessNone } from "./git.ts";
import { checkName, readTarget, type Target } from "./landing/target.ts";
import type { TreeGit } from "./tree.ts";

/** The user's checkout, as it is before a run makes worktrees of it. */
export interface Survey {
  readonly top: string;
  /** Absent before the first commit. */
  readonly head?: string;
  /** Whether `commit` has the file at this path, which is relative to `top`. */
  has(commit: string, path: string): Promise<boolean>;
  /** Reads a branch as a landing would, and rejects with the reason if that would refuse it. */
  branch(name: string, base: string): Promise<BranchSurvey>;
}

export interface BranchSurvey extends Target {
  /** A checkout of it that has uncommitted changes. */
  readonly dirtyIn?: string;
}

/** Changes nothing. Rejects with a `GitError` outside a repository. */
export async function survey(cwd: string): Promise<Survey> {
  const top = await git(["rev-parse", "--show-toplevel"], { cwd });
  const head = await unlessNone(git(["rev-parse", "--verify", "--quiet", "HEAD"], { cwd }));
  return {
    top,
    head,
    has: async (commit, path) =>
      (await git(["--literal-pathspecs", "ls-tree", commit, "--", path], { cwd: top })) !== "",
    branch: (name, base) => surveyBranch(top, name, base),
  };
}

async function surveyBranch(cwd: string, name: string, base: string): Promise<BranchSurvey> {
  const here: TreeGit = (args) => git(args, { cwd });
  checkName(name);
  const target = await readTarget(here, name, base);
  if (!target.exists) return target;
  const checkout = await here(["for-each-ref", "--format=%(worktreepath)", `refs/heads/${name}`]);
  return { ...target, dirtyIn: checkout ? await ifDirty(checkout) : undefined };
}

async function ifDirty(cwd: string): Promise<string | undefined> {
  const status = ["--no-optional-locks", "status", "--porcelain", "--untracked-files=no"];
  const changes = await git(status, { cwd }).catch((error) => {
    // Its folder is gone, which a landing deals with.
    if (error instanceof GitError) return "";
    throw error;
  });
  return changes === "" ? undefined : cwd;
}
