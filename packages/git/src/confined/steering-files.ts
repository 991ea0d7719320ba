import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isWithin } from "@awf/files/internal";
import { type GitOptions, git } from "../git.ts";
import { listSettings } from "./safe-settings.ts";

export interface SteeringFiles {
  /** The checkout's top folder. */
  readonly top: string;
  /** The hooks, wherever they are linked from, and what the configuration includes. */
  readonly paths: readonly string[];
}

/**
 * The files in a checkout that decide what the user's own git runs. `undefined` outside a
 * repository.
 */
export async function steeringFiles(options: GitOptions): Promise<SteeringFiles | undefined> {
  const top = await git(["rev-parse", "--show-toplevel"], options).catch(() => undefined);
  if (!top) return undefined;
  const atTop = { ...options, cwd: top };
  const hooks = resolve(top, await git(["rev-parse", "--git-path", "hooks"], atTop));
  const included = (await listSettings(atTop))
    .filter(({ key }) => /^include(?:if\..*)?\.path$/s.test(key))
    .map(({ file = "", value }) => resolve(top, dirname(file), value));
  const gitFolder = join(top, ".git");
  const paths = [hooks, ...targetsIn(hooks), ...included];
  return { top, paths: paths.filter((path) => isWithin(path, top) && !isWithin(path, gitFolder)) };
}

function targetsIn(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder)
    .map((name) => join(folder, name))
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path));
}
