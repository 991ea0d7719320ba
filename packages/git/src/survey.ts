import { GitError, git, unlessNone } from "./git.ts";

/** The user's checkout, as it is before a run makes worktrees of it. */
export interface Survey {
  readonly top: string;
  /** Absent before the first commit. */
  readonly head?: string;
  /** Whether `commit` has the file at this path, which is relative to `top`. */
  has(commit: string, path: string): Promise<boolean>;
  branch(name: string): Promise<BranchSurvey>;
}

export interface BranchSurvey {
  /** Why no branch can have the name, as the end of a sentence about it. */
  readonly problem?: string;
  /** Its commit, or that of a remote's branch of the name if there is none here. */
  readonly tip?: string;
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
    branch: (name) => surveyBranch(top, name),
  };
}

async function surveyBranch(cwd: string, name: string): Promise<BranchSurvey> {
  const ref = `refs/heads/${name}`;
  const wellFormed = await unlessNone(git(["check-ref-format", ref], { cwd }));
  if (wellFormed === undefined || /^(?:-|refs\/|HEAD$|@$)/.test(name))
    return { problem: "is not a valid name for a branch" };

  const format = "--format=%(refname)%00%(objectname)%00%(worktreepath)";
  const listed = await git(["for-each-ref", format, "refs/heads", "refs/remotes"], { cwd });
  const refs = listed.split("\n").map((line) => {
    const [full = "", tip, checkout] = line.split("\0");
    return { full, tip, checkout };
  });
  const own = refs.find(({ full }) => full === ref);
  if (own) return { tip: own.tip, dirtyIn: own.checkout ? await ifDirty(own.checkout) : undefined };

  const clash = refs.find(({ full }) => full.startsWith(`${ref}/`) || ref.startsWith(`${full}/`));
  if (clash) return { problem: `clashes with the branch ${clash.full.replace("refs/heads/", "")}` };
  if (refs.some(({ full }) => full === `refs/remotes/${name}`))
    return { problem: "is a remote's branch, and nothing is pushed" };
  const remote = refs.filter(({ full }) => full.replace(/^refs\/remotes\/[^/]+\//, "") === name);
  const origin = remote.find(({ full }) => full.startsWith("refs/remotes/origin/"));
  return { tip: (origin ?? remote[0])?.tip };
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
