import { existsSync } from "node:fs";
import { join } from "node:path";
import { quotedFew } from "../file-list.ts";
import { isErrorExit } from "../git.ts";
import { linesOf } from "../output.ts";
import { plumbingIn } from "../plumbing.ts";
import type { Change } from "./changes.ts";
import { Refusal } from "./contract.ts";
import type { Site } from "./site.ts";

/**
 * Refuses uncommitted changes in a submodule: the check would see them, and the commit would lack
 * them.
 */
export async function refuseDirtySubmodules({ tree, git }: Site): Promise<void> {
  if (tree.confined || !existsSync(join(tree.path, ".gitmodules"))) return;
  const status = ["status", "--porcelain=v2", "-unormal", "--ignore-submodules=none", "-z"];
  const entries = (await git(["--no-optional-locks", ...status])).split("\0");
  const dirty = entries.flatMap((it) => /^1 .. S.(?:M.|.U)(?: \w+){5} (.*)$/s.exec(it)?.[1] ?? []);
  if (dirty.length === 0) return;
  throw new Refusal(
    `The submodule ${quotedFew(dirty)} in ${tree.path} has uncommitted changes, which awf does not commit. Commit and push them there, or discard them.`,
  );
}

/**
 * Refuses a submodule commit that only the worktree has, because it would be deleted with the
 * worktree.
 */
export async function refuseUnpushedSubmodules(
  { tree }: Site,
  changes: readonly Change[],
): Promise<void> {
  for (const { name, to = "" } of changes.filter(({ isSubmodule }) => isSubmodule)) {
    if (tree.confined)
      throw unenterable(`The work moves the submodule ${quotedFew([name])}`, tree.path);
    const path = join(tree.path, name);
    if (!existsSync(join(path, ".git"))) continue;
    const query = ["for-each-ref", "--count=1", `--contains=${to}`, "refs/remotes"];
    if (linesOf(await plumbingIn({ ...tree, path })(query).catch(() => "")).length > 0) continue;
    throw new Refusal(
      `The work points the submodule ${quotedFew([name])} at ${to.slice(0, 12)}, which is on none of its remotes, so nobody else could check it out. Push that commit from ${path}.`,
    );
  }
}

/**
 * Call before merging `changes`. Refuses if that would need a submodule update in a confined
 * worktree.
 */
export function refuseConfinedUpdate({ tree }: Site, changes: readonly Change[]): void {
  const moved = changes.filter(
    ({ name, isSubmodule }) => isSubmodule && existsSync(join(tree.path, name, ".git")),
  );
  if (tree.confined && moved.length > 0) {
    const names = quotedFew(moved.map(({ name }) => name));
    throw unenterable(`The merge would move the submodule ${names}`, tree.path);
  }
}

/** Checks out what the index has for these submodules. Otherwise the next commit would undo it. */
export async function updateSubmodules(
  { tree, git }: Site,
  changes: readonly Change[],
): Promise<void> {
  const moved = new Set(changes.flatMap(({ name, isSubmodule }) => (isSubmodule ? name : [])));
  if (tree.confined || moved.size === 0) return;
  const indexed = (await git(["ls-files", "-z"])).split("\0").filter((name) => moved.has(name));
  if (indexed.length === 0) return;
  const update = ["submodule", "update", "--init", "--recursive", "--checkout", "--"];
  await git(["--literal-pathspecs", ...update, ...indexed]).catch((error) => {
    if (!isErrorExit(error)) throw error;
    throw new Refusal(
      `The submodule ${quotedFew(indexed)} could not be updated after the merge: ${error.message}. Run \`git submodule update --init\` in ${tree.path}.`,
    );
  });
}

function unenterable(what: string, path: string): Refusal {
  return new Refusal(
    `${what}, and awf runs no git inside a submodule that a sandboxed agent could write. Review the work in ${path}, and merge it yourself.`,
  );
}
