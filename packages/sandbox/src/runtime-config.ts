import { existsSync } from "node:fs";
import type { SandboxRuntimeConfig } from "@anthropic-ai/sandbox-runtime";
import { isWithin } from "@awf/files/internal";
import type { PathParts } from "./path-parts.ts";
import { existingRealPath, isInsideAny } from "./paths.ts";
import type { Plan } from "./plan.ts";

/** On Linux everything is hidden but these. */
export const SYSTEM: readonly string[] = [
  ...["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt"],
  ...["/nix", "/snap", "/run/current-system", "/home/linuxbrew"],
];
/** On macOS, where programs read all over the system, these are hidden instead. */
const PERSONAL = ["/Users", "/Volumes", "/private/tmp", "/private/var/folders"];
/** The runtime lets every sandbox write here. */
const SHARED = "/tmp/claude";

/** The plan in the sandbox runtime's terms. */
export function runtimeConfig(plan: Plan, { links }: PathParts): SandboxRuntimeConfig {
  const linux = process.platform === "linux";
  const present = (paths: readonly string[]) => paths.filter((path) => existsSync(path));
  // Denying writes to a hidden folder would also deny the granted folders inside it, such as a
  // worktree.
  const closed = plan.hidden.filter((path) => !plan.write.some((root) => isWithin(root, path)));
  const exposed = plan.hidden.find((at) => !closed.includes(at) && isInsideAny(at, plan.write));
  if (!linux && exposed) throw new Error(`\`write\` takes in ${exposed}. Name narrower folders`);

  const denied = [...(linux ? ["/"] : PERSONAL), plan.userHome, ...plan.hidden];
  const read = [...(linux ? SYSTEM : []), ...plan.read].flatMap((it) => existingRealPath(it) ?? []);
  // macOS can allow a symlink alone. Linux cannot mount one, so `runBubblewrap` recreates it.
  const shownLinks = linux ? [] : links.filter((link) => isInsideAny(link, denied));
  return {
    network: { allowedDomains: [...plan.domains], deniedDomains: [] },
    filesystem: {
      denyRead: literally(denied),
      allowRead: literally([...read, ...shownLinks, ...plan.write]),
      allowWrite: literally(plan.write),
      denyWrite: literally([...plan.guarded, ...(linux ? [] : closed), ...present([SHARED])]),
    },
    allowPty: true,
  };
}

/** Otherwise a folder with a bracket or a star in its name would be read as a pattern. */
function literally(paths: readonly string[]): { path: string; literal: true }[] {
  return [...new Set(paths)].map((path) => ({ path, literal: true }));
}
