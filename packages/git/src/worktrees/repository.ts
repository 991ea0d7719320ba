import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { GitError, type GitOptions, git } from "../git.ts";
import type { TreeGit } from "../tree.ts";

const NO_HOOKS = ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor="];

/** The user's own checkout, as seen from a run's folder. Its paths are real ones. */
export interface Repository extends Pick<GitOptions, "env" | "signal"> {
  /** The run's folder. */
  readonly cwd: string;
  readonly top: string;
  /** The path from `top` to `cwd`. Empty, or else it ends in a slash. */
  readonly prefix: string;
  /** Holds the objects, the refs, and a folder for each worktree. */
  readonly common: string;
  /** Runs git in `cwd`. */
  readonly git: TreeGit;
}

/** Tells the user of something unexpected that does not stop the work. */
export type Note = (message: string) => void;

/** Rejects, with the next step, if git is missing or `cwd` is in no repository. */
export async function openRepository(
  options: Pick<GitOptions, "cwd" | "env" | "signal">,
): Promise<Repository> {
  const { env, signal } = options;
  const run: TreeGit = (args, more) => git(args, { ...options, ...more });
  const query = ["rev-parse", "--git-common-dir", "--show-prefix", "--show-cdup"];
  const found = await run(query).catch((error) => {
    if (!(error instanceof GitError && /not a git repository/.test(error.message))) throw error;
    throw new Error(
      `${options.cwd} is not in a git repository. Run \`git init\` there and commit its files, or start the run in a repository`,
    );
  });
  const [common = "", prefix = "", up = ""] = found.split("\n");
  const cwd = realpathSync(options.cwd);
  const real = (path: string): string => realpathSync(resolve(cwd, path));
  return { cwd, top: real(up), prefix, common: real(common), env, signal, git: run };
}

/** The same repository, for one task. Its git commands stop when `signal` aborts. */
export function forTask(
  repository: Repository,
  { signal, runsHooks }: { readonly signal: AbortSignal; readonly runsHooks: boolean },
): Repository {
  const settings = runsHooks ? [] : NO_HOOKS;
  const run: TreeGit = (args, more) => repository.git([...settings, ...args], { signal, ...more });
  return { ...repository, signal, git: run };
}

/** The commit that the user has checked out. Returns nothing before the first commit. */
export function headCommit(repository: Repository): Promise<string | undefined> {
  return repository.git(["rev-parse", "--quiet", "--verify", "HEAD"]).catch(() => undefined);
}
