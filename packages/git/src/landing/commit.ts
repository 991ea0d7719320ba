import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { linesOf, nameOf, objectId } from "../checkpoints/plumbing.ts";
import { GitError, unlessNone } from "../git.ts";
import { gitIn } from "../tree.ts";
import { changesBetween } from "./changes.ts";
import { unfinishedIn } from "./checkouts.ts";
import { type LandingRequest, listed, type Problem, Refusal, type Sides } from "./contract.ts";
import { headOf, isAncestor } from "./history.ts";
import { filesWithMarkers } from "./markers.ts";
import { filesOf, type Site } from "./site.ts";
import { refuseDirtySubmodules } from "./submodules.ts";
import { tipOf } from "./target.ts";

/** A hook that formats files may leave changes behind, which take a commit of their own. */
const MOST_COMMITS = 3;
const NO_UPKEEP = ["-c", "gc.auto=0", "-c", "maintenance.auto=false"];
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
 * Commits the worktree's files on its own branch, and concludes a merge that is under way. Whether
 * anyone has staged them makes no difference. `tip` is that of `onto`.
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
      return { kind: "worktree", found: `has files that cannot be read: ${listed(unreadable)}` };
    const conflict = await conflictLeft(site, request, tree, head.commit, merged ?? tip);
    if (conflict) return conflict;
    if (tree === head.tree && !merged) {
      // What was staged and then changed back would stop the merge.
      if (commits === 0) await site.git(["read-tree", "--reset", tree]);
      return undefined;
    }
    if (commits === MOST_COMMITS)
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

/** Concludes a merge that had no conflict. It holds nothing new, so no hook has a say. */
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
 * For work that already has the tip, but only as a merge's second parent: an agent made that merge,
 * or a kill came before `putTipFirst`. One more merge keeps the first-parent history of `onto`.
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

/** The commit that is being merged into the worktree, if one is. */
export function mergeHeadOf({ own }: Site): string | undefined {
  const file = join(own, "MERGE_HEAD");
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
  return /^[0-9a-f]{40,64}$/m.exec(readFileSync(file, "utf8"))?.[0];
}

export async function unmergedFiles(site: Site): Promise<string[]> {
  return [...new Set((await unmergedVersions(site)).map(({ name }) => name))];
}

/** One side's version of a file that is in conflict. */
interface Version {
  readonly name: string;
  readonly blob: string;
  readonly isOurs: boolean;
}

async function unmergedVersions({ git }: Site): Promise<Version[]> {
  return linesOf(await git(["ls-files", "--unmerged"])).map((line) => {
    const [, blob = "", stage, listed = ""] = /^\d+ (\w+) (\d)\t(.*)$/.exec(line) ?? [];
    return { name: nameOf(listed), blob, isOurs: stage === "2" };
  });
}

/** A kill may have come between a merge's commit and the removal of `MERGE_HEAD`. */
async function mergeUnderWay(site: Site, head: string): Promise<string | undefined> {
  const merged = mergeHeadOf(site);
  if (merged === undefined || !(await isAncestor(site.git, merged, head))) return merged;
  await site.git(["merge", "--quit"]);
  return undefined;
}

async function conflictLeft(
  site: Site,
  { problems }: LandingRequest,
  tree: string,
  head: string,
  tip: string,
): Promise<Problem | undefined> {
  const earlier = problems.findLast((problem) => problem.kind === "conflict");
  const sides = { head: earlier?.head ?? head, tip: earlier?.tip ?? tip };
  const versions = await unmergedVersions(site);
  const conflicted = new Set([...(earlier?.files ?? []), ...versions.map(({ name }) => name)]);
  const marked = await filesWithMarkers(site, tree, sides, conflicted);

  // A binary or deleted file gets no markers: git leaves one side's version. That counts as a
  // resolution only if this landing has shown the conflict to its agent.
  const shown = new Set(problems.flatMap((it) => (it.kind === "conflict" ? it.files : [])));
  const unseen = versions.filter(({ name }) => !shown.has(name));
  const changes = unseen.length > 0 ? await changesBetween(site.git, head, tree) : [];
  const now = new Map(changes.map(({ name, to }) => [name, to]));
  const untouched = unseen.filter(({ name, blob, isOurs }) =>
    now.has(name) ? now.get(name) === blob : isOurs,
  );
  const files = [...new Set([...marked, ...untouched.map(({ name }) => name)])];
  return files.length > 0 ? { kind: "conflict", files, ...sides } : undefined;
}

/** Takes over work that went on from the branch under another name. Else says what is wrong. */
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

/** The check would see their files, and the commit would lack them. */
async function nestedRepositories({ git }: Site): Promise<string | undefined> {
  const untracked = linesOf(await git(["ls-files", "--others", "--exclude-standard"])).map(nameOf);
  const nested = untracked.filter((name) => name.endsWith("/"));
  if (nested.length === 0) return undefined;
  return `holds a repository of its own in ${listed(nested)}, whose files git cannot commit. Remove the .git there, or list the folder in .gitignore`;
}

/** Gives what a hook printed, if it refused the commit. */
async function commitWithHooks(
  { tree, identity }: Worksite,
  { signal }: LandingRequest,
  message: string,
): Promise<string | undefined> {
  try {
    await gitIn(tree)([...identity, ...NO_UPKEEP, ...COMMIT], { input: message, signal });
    return undefined;
  } catch (error) {
    if (!(error instanceof GitError) || error.exitCode === undefined) throw error;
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
