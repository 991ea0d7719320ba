import { quotedFew } from "../file-list.ts";
import { isErrorExit, unlessNone } from "../git.ts";
import { headOf, isAncestor } from "../history.ts";
import { objectId } from "../object-id.ts";
import { linesOf, nameOf } from "../output.ts";
import { gitIn } from "../tree.ts";
import { unfinishedIn } from "./checkouts.ts";
import { conflictLeft, mergeHeadOf } from "./conflicts.ts";
import { type LandingRequest, type Problem, Refusal, type Sides } from "./contract.ts";
import { filesOf, type Site } from "./site.ts";
import { refuseDirtySubmodules } from "./submodules.ts";
import { tipOf } from "./target.ts";

/** A hook that formats files may leave changes behind, which take a commit of their own. */
const MAX_COMMITS = 3;
const NO_MAINTENANCE = ["-c", "gc.auto=0", "-c", "maintenance.auto=false"];
const COMMIT = ["commit", "--quiet", "--allow-empty", "--cleanup=whitespace", "--file=-"];
const OUTPUT_CHARACTERS = 8000;

/** The worktree, with the options that give git a name and an address where the user has none. */
export interface Worksite extends Site {
  readonly identity: readonly string[];
  /** The user has asked for every commit to be signed. */
  readonly signs: boolean;
}

export async function worksiteOf(site: Site): Promise<Worksite> {
  const query = [
    "config",
    "--type=bool-or-str",
    "--get-regexp",
    "^(user\\.(name|email)|commit\\.gpgsign)$",
  ];
  const settings = (await unlessNone(site.git(query))) ?? "";
  const hasName = /^user\.name ./m.test(settings);
  const hasAddress = /^user\.email ./m.test(settings) || (site.tree.env ?? process.env).EMAIL;
  const identity = [
    ...(hasName ? [] : ["-c", "user.name=awf"]),
    ...(hasAddress ? [] : ["-c", "user.email=awf@localhost"]),
  ];
  const signing = linesOf(settings).findLast((line) => line.startsWith("commit."));
  return { ...site, identity, signs: signing === "commit.gpgsign true" };
}

/**
 * Commits the worktree's files on its own branch, staged or not, and concludes a merge that is
 * under way. `tip` is the tip of `onto`.
 */
export async function commitWork(
  site: Worksite,
  request: LandingRequest,
  tip: string,
): Promise<Problem | undefined> {
  const found = (await returnToBranch(site, request.branch)) ?? (await nestedRepositories(site));
  if (found) return { kind: "worktree", found };
  await refuseDirtySubmodules(site);

  for (let commits = 0; ; commits++) {
    const head = await headOf(site.git);
    const merged = await mergeUnderWay(site, head.commit);
    const { tree, unreadable } = await filesOf(site, request);
    if (unreadable.length > 0)
      return { kind: "worktree", found: `has files that cannot be read: ${quotedFew(unreadable)}` };
    const conflict = await conflictLeft(site, request, tree, head.commit, merged ?? tip);
    if (conflict) return conflict;
    if (tree === head.tree && !merged) {
      // Reset the index, because a change that was staged and then undone would stop the merge.
      if (commits === 0) await site.git(["read-tree", "--reset", tree]);
      return undefined;
    }
    if (commits === MAX_COMMITS)
      return { kind: "hook", output: "A hook changes the files again with every commit." };

    await site.git(["read-tree", "--reset", tree]);
    const output = await commitWithHooks(
      site,
      request,
      merged ? mergeMessage(request) : request.message,
    );
    if (output !== undefined) return { kind: "hook", output };
    if (merged === tip) await putTipFirst(site, request, tip);
  }
}

/** Concludes a merge that had no conflict. It adds no new work, so no hook runs. */
export async function commitMerge(
  site: Worksite,
  request: LandingRequest,
  parents: readonly [tip: string, head: string],
): Promise<void> {
  const tree = await site.git(["write-tree"]);
  await writeMerge(site, request, { tree, parents, replaces: parents[1] });
  await site.git(["merge", "--quit"]);
}

/**
 * Adds a merge that keeps the first-parent history of `onto`, if the work has the tip only as a
 * second parent. That happens when an agent made the merge, or a kill came before `putTipFirst`.
 */
export async function keepFirstParent(
  site: Worksite,
  request: LandingRequest,
  { head, tip }: Sides,
): Promise<void> {
  const query = ["rev-list", "--first-parent", "--parents", head, `^${tip}`, "--"];
  const [, firstParent] =
    linesOf(await site.git(query))
      .at(-1)
      ?.split(" ") ?? [];
  if (firstParent !== tip)
    await writeMerge(site, request, {
      tree: `${head}^{tree}`,
      parents: [tip, head],
      replaces: head,
    });
}

/** A kill may have come between a merge's commit and the removal of `MERGE_HEAD`. */
async function mergeUnderWay(site: Site, head: string): Promise<string | undefined> {
  const merged = mergeHeadOf(site);
  if (merged === undefined || !(await isAncestor(site.git, merged, head))) return merged;
  await site.git(["merge", "--quit"]);
  return undefined;
}

/**
 * Puts the worktree back on its own branch, if the work went on from there under another name.
 * Returns what is wrong if that cannot be done.
 */
async function returnToBranch(site: Site, branch: string): Promise<string | undefined> {
  const { git } = site;
  const unfinished = unfinishedIn(site).find((what) => what !== "merge");
  if (unfinished) return `is in the middle of a ${unfinished}`;
  const own = `refs/heads/${branch}`;
  const current = await unlessNone(git(["symbolic-ref", "--quiet", "HEAD"]));
  if (current === own) return undefined;

  const head = await unlessNone(git(["rev-parse", "--quiet", "--verify", "HEAD"]));
  const tip = await tipOf(git, branch);
  if (head === undefined || (tip !== undefined && !(await isAncestor(git, tip, head)))) {
    const place = current?.replace("refs/heads/", "the branch ") ?? "a detached HEAD";
    return `is on ${place}, which lacks commits of its own branch, ${branch}`;
  }
  await git(["update-ref", "--no-deref", "-m", "awf: land", own, objectId(head)]);
  await git(["symbolic-ref", "HEAD", own]);
  return undefined;
}

/**
 * Reports nested repositories, because the check would see their files, and the commit would lack
 * them.
 */
async function nestedRepositories({ git }: Site): Promise<string | undefined> {
  const untracked = linesOf(await git(["ls-files", "--others", "--exclude-standard"])).map(nameOf);
  const nested = untracked.filter((name) => name.endsWith("/"));
  if (nested.length === 0) return undefined;
  return `holds a repository of its own in ${quotedFew(nested)}, whose files git cannot commit. Remove the .git there, or list the folder in .gitignore`;
}

/** Returns a hook's output if the hook refused the commit. */
async function commitWithHooks(
  { tree, identity }: Worksite,
  { signal }: LandingRequest,
  message: string,
): Promise<string | undefined> {
  try {
    await gitIn(tree)([...identity, ...NO_MAINTENANCE, ...COMMIT], { input: message, signal });
    return undefined;
  } catch (error) {
    if (!isErrorExit(error)) throw error;
    if (error.exitCode !== 1)
      throw new Refusal(`git could not commit in ${tree.path}: ${error.stderr.trim()}`);
    return `${error.stdout}\n${error.stderr}`.trim().slice(-OUTPUT_CHARACTERS);
  }
}

/** With the tip as the first parent, `git log --first-parent` on `onto` keeps what it showed before. */
async function putTipFirst(site: Worksite, request: LandingRequest, tip: string): Promise<void> {
  const { commit, tree, parents } = await headOf(site.git);
  const [head = "", second] = parents;
  if (second === tip)
    await writeMerge(site, request, { tree, parents: [tip, head], replaces: commit });
}

async function writeMerge(
  { git, identity, signs }: Worksite,
  request: LandingRequest,
  { tree, parents, replaces }: { tree: string; parents: readonly string[]; replaces: string },
): Promise<void> {
  const options = [...(signs ? ["-S"] : []), ...parents.flatMap((parent) => ["-p", parent])];
  const input = `${mergeMessage(request)}\n`;
  const commit = await git([...identity, "commit-tree", ...options, tree], { input });
  const own = `refs/heads/${request.branch}`;
  await git(["update-ref", "--no-deref", "-m", "awf: merge", own, commit, replaces]);
}

function mergeMessage({ branch, onto }: LandingRequest): string {
  return `Merge branch '${branch}' into ${onto}`;
}
