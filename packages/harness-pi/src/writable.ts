import { readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { SessionOptions } from "@awf/harness";

export type Workspace = Pick<SessionOptions, "cwd" | "env" | "channel" | "permissions">;

const MAX_LINKS = 40;

/** The file that pi's tools would change for `path`, if writing it needs permission. */
export function forbiddenTarget(path: string, workspace: Workspace): string | undefined {
  const { cwd, channel, permissions } = workspace;
  if (permissions.level === "full") return undefined;
  const target = followLinks(asPiReads(path, workspace));
  const roots = [cwd, channel, ...permissions.write].map((root) => followLinks(root));
  return roots.some((root) => join(target, sep).startsWith(join(root, sep))) ? undefined : target;
}

function asPiReads(written: string, { cwd, env }: Workspace): string {
  const path = written.replace(/[\u00A0\u2000-\u200A\u202F\u205F\u3000]/g, " ").replace(/^@/, "");
  if (/^~(\/|$)/.test(path)) return join(env.HOME ?? homedir(), path.slice(1));
  const fromUrl = path.startsWith("file://") ? attempt(() => fileURLToPath(path)) : undefined;
  return resolve(cwd, fromUrl ?? path);
}

/** Like `realpath`, but also for a file that does not exist yet, and for a symlink to one. */
function followLinks(path: string, followed = 0): string {
  const real = attempt(() => realpathSync.native(path));
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const folder = followLinks(dirname(path), followed);
  const own = join(folder, basename(path));
  const link = followed < MAX_LINKS ? attempt(() => readlinkSync(own)) : undefined;
  if (link === undefined) return own;
  // Not `resolve`, which would cancel a `..` against a name that is itself a link.
  return followLinks(link.startsWith(sep) ? link : `${folder}${sep}${link}`, followed + 1);
}

function attempt(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
