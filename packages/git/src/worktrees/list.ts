import { linesOf } from "../output.ts";
import type { TreeGit } from "../tree.ts";

export interface ListedCheckout {
  readonly path: string;
  /** Absent for a detached HEAD. */
  readonly branch?: string;
  readonly isLocked: boolean;
}

/** The repository's checkouts, with the main one first. git also lists those that were deleted. */
export async function listCheckouts(git: TreeGit): Promise<ListedCheckout[]> {
  const blocks = (await git(["worktree", "list", "--porcelain"])).split("\n\n").map(linesOf);
  return blocks.map((lines) => {
    const after = (start: string) =>
      lines.find((line) => line.startsWith(start))?.slice(start.length);
    return {
      path: after("worktree ") ?? "",
      branch: after("branch refs/heads/"),
      isLocked: after("locked") !== undefined,
    };
  });
}
