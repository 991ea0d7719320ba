import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { isWithin, realPath } from "@awf/files/internal";
import { type GitOptions, git } from "../git.ts";

/** The folders of a repository that a commit writes, whichever worktree it is made in. */
const SHARED = ["objects", "refs", "logs"];

/** Real paths. */
export interface GitFolders {
  /** The checkout's top folder. */
  readonly top: string;
  /** Holds the checkout's HEAD and index. In the main checkout it is `common`. */
  readonly own: string;
  readonly common: string;
  /** Where git's own programs are installed. */
  readonly programs: string;
}

/** Asks git in the user's own checkout, because the agent may have changed the `.git` in `path`. */
export async function gitFoldersOf(path: string, user: GitOptions): Promise<GitFolders> {
  if (!existsSync(path)) throw new Error(`${path} is gone`);
  const top = realpathSync(path);
  const [found, programs] = await Promise.all([
    git(["rev-parse", "--show-toplevel", "--absolute-git-dir", "--git-common-dir"], user),
    git(["--exec-path"], user),
  ]);
  const [usersTop = "", usersOwn = "", common = ""] = found
    .split("\n")
    .map((line) => realpathSync(resolve(realpathSync(user.cwd), line)));
  if (top === usersTop || path === user.cwd)
    return { top: usersTop, own: usersOwn, common, programs };

  const link = join(top, ".git");
  if (realPath(link) === common && lstatSync(link).isDirectory())
    return { top, own: common, common, programs };
  const named = pathIn(link);
  const own = join(common, "worktrees", basename(named ?? ""));
  // An agent can write both ends of its own worktree's link, but not another worktree's.
  if (named === own && pathIn(join(own, "gitdir")) === link) return { top, own, common, programs };
  throw new Error(
    `${link} does not link to a worktree of ${usersTop}, and a sandboxed agent may have changed it. Run no git there. Copy out the files that you want, and delete the folder`,
  );
}

/** The folders outside a worktree that a commit in it writes. `user` is as for `gitFoldersOf`. */
export async function commitFolders(worktree: string, user: GitOptions): Promise<string[]> {
  return writableFolders(await gitFoldersOf(worktree, user));
}

/** Throws if an agent has left something that would lead git to files outside the repository. */
export function checkGitFolders(folders: GitFolders): void {
  const { own, common } = folders;
  for (const folder of writableFolders(folders)) {
    const odd = oddFileIn(folder);
    if (odd === undefined) continue;
    throw new Error(
      `${odd} is a symlink or a special file, which a sandboxed agent may have left for git to follow. Remove it`,
    );
  }
  const pointer = join(own, "commondir");
  if (own === common ? !existsSync(pointer) : pathIn(pointer) === common) return;
  throw new Error(
    `${pointer} leads away from ${common}, and a sandboxed agent may have changed it. ${own === common ? "Remove it" : 'Make "../.." its only line'}`,
  );
}

/** Whether an agent that works in the checkout may have written `path`. */
export function isAgentWritable(path: string, folders: GitFolders): boolean {
  const named = resolve(folders.top, path);
  return [named, realPath(named)].some((name) =>
    isWithin(name, folders.common)
      ? writableFolders(folders).some((folder) => isWithin(name, folder))
      : isWithin(name, folders.top),
  );
}

export function writableFolders({ own, common }: Pick<GitFolders, "own" | "common">): string[] {
  return [...(own === common ? [] : [own]), ...SHARED.map((name) => join(common, name))];
}

function oddFileIn(folder: string): string | undefined {
  for (const entry of entriesOf(folder)) {
    if (entry.isFile()) continue;
    const path = join(folder, entry.name);
    const odd = entry.isDirectory() ? oddFileIn(path) : path;
    if (odd !== undefined) return odd;
  }
  return undefined;
}

/** Another git may remove a folder at any moment. */
function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // A folder whose name is not UTF-8 looks missing too, but git could reach its files, so throw.
    if ((code === "ENOENT" || code === "ENOTDIR") && !folder.includes("\uFFFD")) return [];
    throw error;
  }
}

/** The real path that one of git's one-line files names, if anything is there. */
function pathIn(file: string): string | undefined {
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
  const named = readFileSync(file, "utf8").replace(/^gitdir: |\r?\n$/g, "");
  // Not `resolve`, which would drop a `..` that follows a symlink.
  const path = named.startsWith("/") ? named : `${join(file, "..")}/${named}`;
  // A name that is not UTF-8 looks missing, but git could follow it.
  return existsSync(path) ? realPath(path) : undefined;
}
