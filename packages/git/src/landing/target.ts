import { join } from "node:path";
import { nests, targetProblem } from "../branch-names.ts";
import { quotedFew } from "../file-list.ts";
import { GitError } from "../git.ts";
import { objectId } from "../object-id.ts";
import { linesOf } from "../output.ts";
import type { TreeGit } from "../tree.ts";
import { Refusal } from "./contract.ts";
import { withOwnLocks } from "./own-locks.ts";
import { type Site, sharedFile } from "./site.ts";

/** The branch that gets the work, as it stood at one moment. */
export interface Target {
  readonly name: string;
  /** For a branch that is missing, where it is to start. */
  readonly tip: string;
  readonly exists: boolean;
}

interface Ref {
  readonly ref: string;
  readonly commit: string;
  /** The target of a symbolic ref, or empty. */
  readonly leadsTo: string;
}

export function checkName(name: string): void {
  const problem = targetProblem(name);
  if (problem) throw new Refusal(problem);
}

/**
 * Reads the branch. A missing one starts from the remote's branch of that name, or else from
 * `base`.
 */
export async function readTarget(git: TreeGit, name: string, base: string): Promise<Target> {
  const own = `refs/heads/${name}`;
  // A valid name has none of a pattern's special characters.
  const patterns = [`heads/${name.split("/")[0]}`, `remotes/${name}`, `remotes/*/${name}`];
  const refs = await refsOf(
    git,
    patterns.map((pattern) => `refs/${pattern}`),
  );
  const found = refs.find(({ ref }) => ref === own);
  if (found?.leadsTo)
    throw new Refusal(`${name} is another name for ${found.leadsTo}. Land onto that branch.`);
  if (found) return { name, tip: found.commit, exists: true };

  if (refs.some(({ ref }) => ref === `refs/remotes/${name}`))
    throw new Refusal(
      `${name} is a remote's branch, and a landing never pushes. Name a local branch.`,
    );
  const clash = refs.find(({ ref }) => nests(ref, own));
  if (clash) {
    throw new Refusal(
      `git cannot have a branch ${name} beside ${clash.ref.slice("refs/heads/".length)}. Rename that branch, or land onto another.`,
    );
  }
  const remotes = refs.filter(({ ref }) => /^refs\/remotes\/[^/]+\/(.*)/.exec(ref)?.[1] === name);
  const remote = remotes.find(({ ref }) => ref.startsWith("refs/remotes/origin/"));
  if (!remote && new Set(remotes.map(({ commit }) => commit)).size > 1) {
    throw new Refusal(
      `There is no branch ${name} here, and the remotes disagree on it: ${quotedFew(remotes.map(({ ref }) => ref))}. Create the branch from the one that you mean.`,
    );
  }
  return { name, tip: (remote ?? remotes[0])?.commit ?? objectId(base), exists: false };
}

export async function tipOf(git: TreeGit, branch: string): Promise<string | undefined> {
  const own = `refs/heads/${branch}`;
  return (await refsOf(git, [own])).find(({ ref, leadsTo }) => ref === own && !leadsTo)?.commit;
}

/** Compare-and-swap: moves the branch to `commit` only if it has not moved since it was read. */
export async function swapTip(site: Site, target: Target, commit: string): Promise<boolean> {
  const { name, exists, tip } = target;
  const ref = `refs/heads/${name}`;
  const old = exists ? tip : undefined;
  const swap = ["update-ref", "--no-deref", "-m", "awf: land", ref, commit, old ?? ""];
  try {
    const locks = [join(site.common, `${ref}.lock`)];
    await withOwnLocks(sharedFile(site, ref, "swapping"), locks, () => site.git(swap));
    return true;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    // git may have been killed after it had done the work.
    const now = await tipOf(site.git, name);
    if (now !== old) return now === commit;
    throw new Refusal(`git could not move ${name}: ${error.message}`);
  }
}

async function refsOf(git: TreeGit, patterns: readonly string[]): Promise<Ref[]> {
  const query = ["for-each-ref", "--format=%(refname) %(objectname) %(symref)", ...patterns];
  return linesOf(await git(query)).map((line) => {
    const [ref = "", commit = "", leadsTo = ""] = line.split(" ");
    return { ref, commit, leadsTo };
  });
}
