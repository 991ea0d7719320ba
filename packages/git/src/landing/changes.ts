import { rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { objectId } from "../object-id.ts";
import { onDisk } from "../on-disk.ts";
import { linesOf, nameOf } from "../output.ts";
import type { TreeGit } from "../tree.ts";

export interface Change {
  /** As git lists it, which is also how git reads it from its standard input. */
  readonly listed: string;
  readonly name: string;
  /** The object on each side. Absent where that side lacks the path. */
  readonly from?: string;
  readonly to?: string;
  readonly wasSubmodule: boolean;
  readonly isSubmodule: boolean;
}

const SUBMODULE = "160000";
const ABSENT = "000000";

/** `options` are those of `git diff-tree`. */
export async function changesBetween(
  git: TreeGit,
  from: string,
  to: string,
  options: readonly string[] = [],
): Promise<Change[]> {
  if (from === to) return [];
  const query = ["diff-tree", "-r", "--no-renames", "--ignore-submodules=none", ...options];
  return linesOf(await git([...query, objectId(from), objectId(to), "--"])).map((line) => {
    const [, fromMode, toMode, fromId, toId, listed = ""] =
      /^:(\d+) (\d+) (\w+) (\w+) \w+\t(.*)$/.exec(line) ?? [];
    return {
      listed,
      name: nameOf(listed),
      from: fromMode === ABSENT ? undefined : fromId,
      to: toMode === ABSENT ? undefined : toId,
      wasSubmodule: fromMode === SUBMODULE,
      isSubmodule: toMode === SUBMODULE,
    };
  });
}

/** Also removes the folders that this leaves empty, as git does. */
export function removeFile(top: string, { listed, name }: Change): void {
  rmSync(onDisk(top, listed), { force: true });
  try {
    for (let folder = dirname(name); folder !== "."; folder = dirname(folder))
      rmdirSync(join(top, folder));
  } catch {
    // That folder holds other files.
  }
}
