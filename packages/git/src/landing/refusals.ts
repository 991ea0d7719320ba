import { quotedFew } from "../file-list.ts";
import { isShallow, mergeBase } from "../history.ts";
import { linesOf, nameOf } from "../output.ts";
import type { Change } from "./changes.ts";
import { type LandingRequest, Refusal, type Sides } from "./contract.ts";
import type { Site } from "./site.ts";

/** The commit at which the work and `onto` parted. */
export async function forkPoint({ git }: Site, onto: string, sides: Sides): Promise<string> {
  const found = await mergeBase(git, sides.head, sides.tip);
  if (found !== undefined) return found;
  throw new Refusal(
    (await isShallow(git))
      ? `This shallow clone has no commit that the work and ${onto} share. Run \`git fetch --unshallow\`.`
      : `The work and ${onto} share no history. Start the worktree from ${onto}, with the option \`base\`.`,
  );
}

export function refuseGuarded(
  { tree }: Site,
  request: LandingRequest,
  changes: readonly Change[],
): void {
  const guarded = request.guardedAmong(changes.map(({ name }) => name));
  if (guarded.length === 0) return;
  throw new Refusal(
    `The work of a sandboxed agent changes ${quotedFew(guarded)}, which could run outside the sandbox. Review it on the branch ${request.branch} and merge that yourself, or undo that change in ${tree.path}.`,
  );
}

/**
 * A copied file may hold a secret, so no commit that lands may have it, even if a later commit
 * removes it.
 */
export async function refuseCopied(
  { tree, git }: Site,
  { onto, branch }: LandingRequest,
  { head, tip }: Sides,
  incoming: readonly Change[],
): Promise<void> {
  if (tree.copied.length === 0) return;
  const copied = new Set(tree.copied);
  const tracked = incoming.filter(({ name, to }) => to && copied.has(name)).map(({ name }) => name);
  if (tracked.length > 0) {
    throw new Refusal(
      `${onto} now tracks ${quotedFew(tracked)}, which \`copy\` put in the worktree. Take that out of \`copy\`, and merge the branch ${branch} yourself.`,
    );
  }
  const input = `${await git(["rev-list", head, `^${tip}`, "--"])}\n`;
  const query = ["diff-tree", "--stdin", "-r", "-c", "--root", "--no-commit-id", "--no-renames"];
  const added = await git([...query, "--name-only", "--diff-filter=A"], { input });
  const committed = new Set(
    linesOf(added)
      .map(nameOf)
      .filter((name) => copied.has(name)),
  );
  if (committed.size === 0) return;
  throw new Refusal(
    `A commit on the branch ${branch} has ${quotedFew([...committed])}, which \`copy\` put in the worktree and which must not land. Remove it from that branch's history, and list it in .gitignore.`,
  );
}
