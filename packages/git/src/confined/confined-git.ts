import { delimiter, isAbsolute } from "node:path";
import { isWithin } from "@awf/files/internal";
import type { Variables } from "../environment.ts";
import { type GitOptions, git } from "../git.ts";
import { checkGitFolders, gitFoldersOf } from "./git-folders.ts";
import { safeSettings } from "./safe-settings.ts";
import { submoduleGate } from "./submodule-gate.ts";

/**
 * Matches a path that leaves the tree or enters a `.git`, in a list with a NUL on each side of
 * every path. git checks only the paths that it adds to the index itself.
 */
const STRAY_PART = /\0\/|[\0/]\.(?:\.|git)[\0/]/i;

/**
 * Runs git in a checkout that a sandboxed agent has written, whose top is `options.cwd`. The agent
 * may have worked since the last command, so everything is checked again for each one.
 */
export async function confinedGit(
  args: readonly string[],
  repository: string,
  options: GitOptions,
): Promise<string> {
  return (await checkConfined(repository, options))(args, options);
}

/** Checks the checkout, and returns a function that runs git there. Use it only right away. */
export async function checkConfined(repository: string, options: GitOptions): Promise<typeof git> {
  const { cwd, program, signal } = options;
  const env = withPathOutside(cwd, options.env ?? process.env);
  const folders = await gitFoldersOf(cwd, { cwd: repository, env, program, signal });
  checkGitFolders(folders);

  const variables = {
    PATH: [env.PATH, folders.programs].join(delimiter),
    GIT_DIR: folders.own,
    GIT_WORK_TREE: folders.top,
    GIT_EXEC_PATH: submoduleGate(folders),
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_ALLOW_PROTOCOL: "none",
    GIT_EXTERNAL_DIFF: undefined,
  };
  const reading = { cwd: folders.top, env, program, signal, variables };
  const settings = await safeSettings(folders, reading);

  const names = await git([...settings, "ls-files", "-z"], { ...reading, index: options.index });
  const stray = strayNameIn(names);
  if (stray !== undefined) {
    throw new Error(
      `git's index for ${cwd} lists ${JSON.stringify(stray)}, which is no file of that checkout, and a sandboxed agent may have put it there. Delete the file named index in ${folders.own}`,
    );
  }
  return (args, given) =>
    git([...settings, ...args], { ...given, variables: { ...given.variables, ...variables } });
}

/**
 * Searches the list as one string, because splitting a large checkout's list is many times slower.
 */
function strayNameIn(names: string): string | undefined {
  const list = `\0${names}`;
  const at = list.search(STRAY_PART);
  if (at < 0) return undefined;
  return list.slice(list.lastIndexOf("\0", at) + 1, list.indexOf("\0", at + 1));
}

/** Removes from PATH the folders inside `top`, and the relative ones, which would resolve there. */
export function withPathOutside(top: string, env: Variables): Variables {
  const folders = (env.PATH ?? "").split(delimiter);
  const outside = folders.filter((folder) => isAbsolute(folder) && !isWithin(folder, top));
  return { ...env, PATH: outside.join(delimiter) || "/usr/bin:/bin" };
}
