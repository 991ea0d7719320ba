import { createHash } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { checkoutFoldersOf } from "../checkout-folders.ts";
import { type GitOptions, git } from "../git.ts";
import { objectId } from "../object-id.ts";
import { plumbingIn } from "../plumbing.ts";
import type { Tree } from "../tree.ts";

/** Identifies a run, even against one with the same name in another record. */
export interface RunIdentity {
  readonly ref: string;
  readonly createdAt: number;
}

/** Outside `refs/heads` and `refs/tags`, so git neither lists them as branches nor pushes them. */
function namespaceOf({ ref, createdAt }: RunIdentity): string {
  const readable = ref.replace(/[^A-Za-z0-9_]+/g, "-").slice(0, 60);
  const digest = createHash("sha256").update(`${ref} ${createdAt}`).digest("hex").slice(0, 8);
  return `refs/awf/checkpoints/${readable}-${digest}/`;
}

/** Each checkpoint has its own ref, which is written once, and protects it from `git gc`. */
export function checkpointRef(run: RunIdentity, commit: string): string {
  return namespaceOf(run) + commit.slice(0, 12);
}

/** The ref that keeps the undone work of this question's overruled assumption. */
export function overruledRef(run: RunIdentity, question: string): string {
  return `${namespaceOf(run)}overruled-${question}`;
}

/** Points `ref` at `commit`, unless an earlier try has already kept other work there. */
export async function keepUnder(tree: Tree, ref: string, commit: string): Promise<void> {
  const git = plumbingIn(tree);
  await git(["check-ref-format", ref]);
  if ((await git(["for-each-ref", "--format=%(refname)", ref])) !== "") return;
  const { common } = await checkoutFoldersOf(git, tree.path);
  // A killed try may have left the lock.
  await rm(join(common, `${ref}.lock`), { force: true });
  await git(["update-ref", "--no-deref", ref, objectId(commit)]);
}

/** Removes the refs of a run's checkpoints from the repository around `cwd`. */
export async function removeCheckpoints(
  run: RunIdentity,
  options: Pick<GitOptions, "cwd" | "env">,
): Promise<void> {
  const input = await git(
    ["for-each-ref", "--format=delete %(refname)", namespaceOf(run)],
    options,
  ).catch(() => ""); // The repository is gone, and its refs with it.
  if (input === "") return;
  // Without --no-deref, deleting a ref that an agent had pointed at a branch would delete the
  // branch.
  const remove = ["-c", "core.hooksPath=/dev/null", "update-ref", "--no-deref", "--stdin"];
  await git(remove, { ...options, input: `${input}\n` });
}
