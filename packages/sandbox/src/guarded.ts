import { join, relative, resolve } from "node:path";
import { isWithin, pathFolders, trace } from "@awf/files/internal";
import { steeringFiles } from "@awf/git/internal";
import { isInsideAny } from "./paths.ts";
import { refusal } from "./refusal.ts";
import type { SandboxOptions } from "./types.ts";

/**
 * git, editors and shells run or obey these files. Unlike with `SandboxOptions.settings`, the agent
 * may create one that is absent.
 */
const TOOL_SETTINGS = [".git", ".gitmodules", ".lfsconfig", ".husky", ".envrc", ".vscode", ".idea"];

export function toolSettingsIn(folders: readonly string[]): string[] {
  return folders.flatMap((folder) => TOOL_SETTINGS.map((name) => join(folder, name)));
}

/**
 * The paths, relative to the repository's top, that a sandbox would guard if its agent worked in
 * the user's own checkout and not in `worktree`. They need not exist. Each symlink on the way to
 * such a path is listed too, and a path that `write` names is not.
 */
export async function guardedInRepository(
  options: Pick<
    SandboxOptions,
    "cwd" | "project" | "env" | "grant" | "hidden" | "guarded" | "settings"
  >,
  worktree: string,
): Promise<string[]> {
  const { cwd, project, env, grant } = options;
  const checkout = await steeringFiles({ cwd: project, env });
  if (!checkout) throw refusal(`${project} is not in a checkout that git can read.`);
  const { top } = checkout;
  // Map by name only, because the agent decides where a symlink in its worktree leads.
  const inCheckout = (path: string) =>
    isWithin(path, worktree) ? join(top, relative(worktree, path)) : path;
  const located = (paths: readonly string[]) =>
    paths.map((path) => trace(inCheckout(path))).flatMap(({ real, links }) => [real, ...links]);

  const named = (grant.write ?? []).map((entry) => inCheckout(resolve(cwd, entry)));
  const guarded = located([
    ...options.guarded,
    ...options.settings,
    ...checkout.paths,
    ...toolSettingsIn([top, project, cwd]),
    ...pathFolders(env),
  ]).filter((path) => !named.includes(path));
  const all = new Set([...located(options.hidden), ...guarded]);
  return [...all].filter((path) => isInsideAny(path, [top])).map((path) => relative(top, path));
}
