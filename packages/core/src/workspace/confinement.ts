import type { RunState } from "../state.ts";
import type { ConfinedFolder } from "./worktrees.ts";

/**
 * Whose sandbox holds what awf runs in `folder`, if anyone's. The innermost confined folder wins.
 * `folder` is absolute or relative to `cwd`, which is where the run's folder is now.
 */
export function confinementOf(
  state: Pick<RunState, "confined" | "start">,
  folder: string,
  cwd: string = state.start?.launch.cwd ?? "/",
): ConfinedFolder | undefined {
  const place = absolute(cwd, folder);
  return [...state.confined.values()]
    .map((confined) => ({ confined, top: absolute(cwd, confined.folder) }))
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
 * Those of the `changed` files that are a guarded path, lie inside one, or take the place of a
 * folder on the way to one, as a symlink would. Some file systems ignore case, accents' encoding
 * and invisible characters, so this does too. Both lists are relative to the repository's top.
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

/** Every sandbox hides `.awf`, so a grant of the folder around it leaves out the worktrees there. */
function reaches(top: string, path: string): boolean {
  const start = top.replace(/\/?$/, "/");
  if (!`${path}/`.startsWith(start)) return false;
  return !`/${path.slice(start.length)}/`.includes("/.awf/worktrees/");
}

function absolute(cwd: string, path: string): string {
  const names: string[] = [];
  for (const name of (path.startsWith("/") ? path : `${cwd}/${path}`).split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return `/${names.join("/")}`;
}
