import { unlessNone } from "./git.ts";
import type { TreeGit } from "./tree.ts";

/** git's own rules, less the names that its commands would read as a flag or as another ref. */
export async function isBranchName(git: TreeGit, name: string): Promise<boolean> {
  if (/^(-|HEAD$|@$)|\0/.test(name)) return false;
  return (await unlessNone(git(["check-ref-format", `refs/heads/${name}`]))) !== undefined;
}

/** Whether one would be a folder of the other, so that git cannot have both. */
export function nests(one: string, other: string): boolean {
  return one.startsWith(`${other}/`) || other.startsWith(`${one}/`);
}
