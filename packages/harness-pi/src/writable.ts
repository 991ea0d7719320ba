import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { SessionOptions } from "@awf/harness";
import { leadsInto, realPath } from "@awf/harness/internal";

export type Workspace = Pick<SessionOptions, "cwd" | "env" | "channel" | "permissions">;

/** The file that pi's tools would change for `path`, if writing it needs permission. */
export function forbiddenTarget(path: string, workspace: Workspace): string | undefined {
  const { cwd, channel, permissions } = workspace;
  if (permissions.level === "full") return undefined;
  const file = asPiReads(path, workspace);
  return leadsInto(file, [cwd, channel, ...permissions.write]) ? undefined : realPath(file);
}

function asPiReads(written: string, { cwd, env }: Workspace): string {
  const path = written.replace(/[\u00A0\u2000-\u200A\u202F\u205F\u3000]/g, " ").replace(/^@/, "");
  if (/^~(\/|$)/.test(path)) return join(env.HOME ?? homedir(), path.slice(1));
  try {
    if (path.startsWith("file://")) return resolve(fileURLToPath(path));
  } catch {
    // A malformed URL is taken as a relative path.
  }
  return resolve(cwd, path);
}
