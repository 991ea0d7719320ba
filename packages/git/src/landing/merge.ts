import { restoreCheckpoint } from "../checkpoints/restore.ts";
import { quotedFew } from "../file-list.ts";
import { isErrorExit } from "../git.ts";
import { headOf, isAncestor } from "../history.ts";
import { type Change, changesBetween, removeFile } from "./changes.ts";
import { commitMerge, type Worksite } from "./commit.ts";
import { unmergedFiles } from "./conflicts.ts";
import {
  type Discarding,
  type LandingRequest,
  type Problem,
  Refusal,
  type Sides,
} from "./contract.ts";
import { filesOf, type Site } from "./site.ts";
import { updateSubmodules } from "./submodules.ts";

/** Each option overrides a user's setting that would change how git merges. */
const MERGE = [
  ...["-c", "rerere.enabled=false", "-c", "submodule.recurse=false", "-c", "gc.auto=0"],
  ...["merge", "--quiet", "--no-ff", "--no-squash", "--no-commit", "--no-autostash"],
  "--no-verify-signatures",
];

/** Merges the tip into the worktree. On a conflict, the merge is left under way. */
export async function mergeTip(
  site: Worksite,
  request: LandingRequest,
  { head, tip }: Sides,
  incoming: readonly Change[],
): Promise<Problem | undefined> {
  const failure = await site.git([...site.identity, ...MERGE, tip]).then(
    () => undefined,
    (error) => {
      if (isErrorExit(error)) return error;
      throw error;
    },
  );
  const files = failure ? await unmergedFiles(site) : [];
  try {
    if (failure && files.length === 0) {
      throw new Refusal(
        `git could not merge ${request.onto} in ${site.tree.path}: ${failure.stderr.trim()}`,
      );
    }
    const disputed = incoming.filter(
      ({ name, isSubmodule }) => isSubmodule && files.includes(name),
    );
    if (disputed.length > 0) {
      throw new Refusal(
        `Both the work and ${request.onto} move the submodule ${quotedFew(disputed.map(({ name }) => name))}. Merge ${request.onto} in ${site.tree.path} yourself.`,
      );
    }
    await updateSubmodules(site, incoming);
  } catch (error) {
    if (error instanceof Refusal) await undoMerge(site, request, tip);
    throw error;
  }
  if (failure) return { kind: "conflict", files, head, tip };
  await commitMerge(site, request, [tip, head]);
  return undefined;
}

/** Puts the files back to the last commit, which had all of the work before the merge began. */
export async function undoMerge(site: Site, request: Discarding, tip: string): Promise<void> {
  const { cache, log } = request;
  await request.beforeDiscarding();
  const { commit, tree } = await headOf(site.git);
  // The restore also ends the merge, so after an earlier kill MERGE_HEAD shows that the undo is
  // still due.
  await restoreCheckpoint(site.tree, { commit, tree, head: commit }, { cache, note: log });
  await updateSubmodules(site, await changesBetween(site.git, tip, commit));
}

/** After a try that was cut off, removes what its merge or its check had written so far. */
export async function clearAfterKill(site: Site, request: LandingRequest): Promise<void> {
  const { merging } = request;
  if (!merging) return;
  const { commit, tree } = await headOf(site.git);
  if (await isAncestor(site.git, merging.tip, commit)) {
    if (request.hasCheck) await removeAddedFiles(site, request, tree);
  } else if (commit === merging.head) await undoMerge(site, request, merging.tip);
}

/**
 * Removes the files that `tree` lacks, such as a check's reports, which would otherwise be
 * committed as work. Returns the names of the other files that differ from `tree`.
 */
export async function removeAddedFiles(
  site: Site,
  request: Discarding,
  tree: string,
): Promise<string[]> {
  const now = await filesOf(site, request);
  const changes = await changesBetween(site.git, tree, now.tree);
  const added = changes.filter(({ from, isSubmodule }) => from === undefined && !isSubmodule);
  if (added.length > 0) await request.beforeDiscarding();
  for (const change of added) removeFile(site.tree.path, change);
  return changes.flatMap((change) => (added.includes(change) ? [] : change.name));
}
