import { existsSync } from "node:fs";
import { realPath } from "@awf/files/internal";
import { checkBranchName, checkedOutError, nests } from "../branch-names.ts";
import { unlessNone } from "../git.ts";
import { isAncestor, isShallow } from "../history.ts";
import { retryOnContention } from "./contention.ts";
import { listCheckouts } from "./list.ts";
import type { Repository } from "./repository.ts";

export interface ChosenBranch {
  readonly branch: string;
  /** The branch's commit, or the commit where it is to start. */
  readonly base: string;
  /** The remote that has a branch of this name, from which it starts. */
  readonly remote?: string;
  /** True if the branch starts from the `base` that was asked for. */
  readonly isNew: boolean;
}

/**
 * The branch that the user named: the local one, or else a remote's, or else a new one from `base`.
 */
export async function namedBranch(
  repository: Repository,
  branch: string,
  base: string,
): Promise<ChosenBranch> {
  const branches = await localBranches(repository);
  checkBranchName(branch, [...branches.keys()]);
  const tip = branches.get(branch);
  if (tip !== undefined) return { branch, base: tip, isNew: false };
  const fetched = await onRemote(repository, branch);
  if (fetched) return { branch, ...fetched, isNew: false };
  return { branch, base: await commitOf(repository, base), isNew: true };
}

/** A new branch, as near to `wanted` as git allows, that neither exists nor is among `reserved`. */
export async function freshBranch(
  repository: Repository,
  wanted: string,
  base: string,
  reserved: readonly string[] = [],
): Promise<ChosenBranch> {
  const taken = [...(await localBranches(repository)).keys(), ...reserved];
  const valid = wanted.replace(/\.(?=\.|$|lock(\/|$))/g, "-");
  // No suffix helps if an existing branch has the name of one of its folders, such as `awf`.
  const isBlocked = taken.some((other) => fold(valid).startsWith(`${fold(other)}/`));
  const stem = isBlocked ? valid.replaceAll("/", "-").slice(-200).replace(/^\W+/, "") : valid;
  let branch = stem;
  const isTaken = (other: string): boolean => fold(other) === fold(branch) || nests(branch, other);
  for (let count = 2; taken.some(isTaken); count++) branch = `${stem}-${count}`;
  return { branch, base: await commitOf(repository, base), isNew: true };
}

/** By name, each with its commit. */
export async function localBranches({ git }: Repository): Promise<Map<string, string>> {
  return refsIn(await git(["for-each-ref", REF_FORMAT, "refs/heads/"]));
}

/**
 * Rejects if `branch` is checked out in a folder other than `own`. `isListed` says that git still
 * lists the branch for a deleted folder, so checking it out needs `--force`.
 */
export async function checkBranchIsFree(
  repository: Repository,
  branch: string,
  own: readonly string[],
): Promise<{ readonly isListed: boolean }> {
  const listed = await retryOnContention(repository, () => listCheckouts(repository.git));
  const holders = listed.filter(
    (it) => it.branch === branch && !own.map(realPath).includes(it.path),
  );
  const holder = holders.find(({ path, isLocked }) => isLocked || existsSync(path));
  if (!holder) return { isListed: holders.length > 0 };
  throw checkedOutError(branch, holder.path);
}

/** Whether `commit` has any of what was committed in a worktree since its base. */
export async function hasWorkSince(
  repository: Repository,
  commit: string,
  worktree: { branch: string; base: string; checkpoint?: { head: string } },
): Promise<boolean> {
  const { branch, base, checkpoint } = worktree;
  for (const tip of [checkpoint?.head, (await localBranches(repository)).get(branch)]) {
    const shared = tip && (await repository.git(["merge-base", commit, tip]).catch(() => ""));
    if (shared && !(await isAncestor(repository.git, shared, base))) return true;
  }
  return false;
}

const REF_FORMAT = "--format=%(refname:lstrip=2) %(objectname)";

function refsIn(listed: string): Map<string, string> {
  const lines = listed.split("\n").filter(Boolean);
  return new Map(lines.map((line) => line.split(" ") as [string, string]));
}

async function commitOf(repository: Repository, base: string): Promise<string> {
  const find = (revision: string) =>
    unlessNone(repository.git(["rev-parse", "--quiet", "--verify", revision]));
  // In two steps, since a suffix would become part of a revision such as `:/text`.
  const object = base.startsWith("-") ? undefined : await find(base);
  const commit = object && (await find(`${object}^{commit}`));
  if (commit && !commit.startsWith("^")) return commit;
  if (base === "HEAD")
    throw new Error(`${repository.top} has no commit yet to start from. Commit its files first`);
  const fetched = await onRemote(repository, base);
  if (fetched) return fetched.base;
  const hint = (await isShallow(repository.git))
    ? "This clone is shallow, so fetch it"
    : "Check its name, or fetch it";
  throw new Error(`its base, ${JSON.stringify(base)}, is no commit in ${repository.top}. ${hint}`);
}

/** Looks the branch up as of the last fetch, without contacting a remote. */
async function onRemote(
  { git }: Repository,
  branch: string,
): Promise<Required<Pick<ChosenBranch, "base" | "remote">> | undefined> {
  const fetched = refsIn(await git(["for-each-ref", REF_FORMAT, "refs/remotes/"]));
  if (fetched.size === 0) return undefined;
  const found = (await git(["remote"])).split("\n").flatMap((remote) => {
    const base = fetched.get(`${remote}/${branch}`);
    return base === undefined ? [] : [{ remote, base }];
  });
  if (found.length <= 1) return found[0];
  const preferred = (await unlessNone(git(["config", "checkout.defaultRemote"]))) ?? "origin";
  const chosen = found.find(({ remote }) => remote === preferred);
  if (chosen) return chosen;
  throw new Error(
    `the remotes ${found.map(({ remote }) => remote).join(" and ")} each have a branch ${branch}. Create it here from the one that you mean, or set git's checkout.defaultRemote`,
  );
}

/** A branch is a file, and some file systems ignore case. */
function fold(name: string): string {
  return name.toLowerCase();
}
