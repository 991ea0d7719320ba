import type { RunState } from "../state.ts";
import { absolutePath, containsPath, withSlash } from "../values/paths.ts";
import type { ConfinedFolder } from "./worktrees.ts";

/**
 * The confined folder around `folder`, if any. awf runs commands there in that folder's sandbox.
 * The innermost confined folder wins. `folder` is absolute or relative to `cwd`, the run's current
 * folder.
 */
export function confinementOf(
  state: Pick<RunState, "confined" | "start">,
  folder: string,
  cwd: string = state.start?.launch.cwd ?? "/",
): ConfinedFolder | undefined {
  const place = absolutePath(cwd, folder);
  return [...state.confined.values()]
    .map((confined) => ({ confined, top: absolutePath(cwd, confined.folder) }))
    .filter(({ top }) => reaches(top, place))
    .sort((a, b) => b.top.length - a.top.length)[0]?.confined;
}

/**
 * The folders to confine for an agent that may write `granted`. A test that runs anywhere in a
 * checkout may load any of its files, so a grant of one part confines the whole. Paths are absolute.
 */
export function foldersToConfine(
  granted: readonly string[],
  checkouts: readonly string[],
): string[] {
  const innermostFirst = checkouts.toSorted((a, b) => b.length - a.length);
  const whole = granted.map((path) => innermostFirst.find((top) => reaches(top, path)) ?? path);
  return [...new Set(whole)];
}

/**
 * The `changed` files that are a guarded path, lie inside one, or replace one of its parent
 * folders, as a symlink could. The comparison ignores case, Unicode normalization and invisible
 * characters, as some file systems do. Both lists are relative to the repository's root.
 */
export function guardedAmong(changed: readonly string[], guarded: readonly string[]): string[] {
  const folded = (path: string) =>
    `${path}/`
      .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
      .toUpperCase()
      .toLowerCase()
      .normalize("NFD");
  const closed = guarded.map(folded);
  return changed.filter((file) => {
    const name = folded(file);
    return closed.some((path) => name.startsWith(path) || path.startsWith(name));
  });
}

/**
 * Whether a grant of `top` covers `path`. Every sandbox hides `.awf`, so the worktrees in there are
 * not covered.
 */
function reaches(top: string, path: string): boolean {
  if (!containsPath(top, path)) return false;
  return !`/${path.slice(withSlash(top).length)}/`.includes("/.awf/worktrees/");
}
