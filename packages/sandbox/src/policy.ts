import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { isWithin, isWithinAny, pathFolders, trace } from "@awf/files/internal";
import { checkCeiling, checkLinks, escapesProject, grantedNames, resolveGrant } from "./grant.ts";
import { toolSettingsIn } from "./guarded.ts";
import { installationOf, onPath, withLibraries } from "./installations.ts";
import { isInsideAny } from "./paths.ts";
import type { Plan } from "./plan.ts";
import { refusal } from "./refusal.ts";
import type { SandboxOptions } from "./types.ts";

interface PolicyOptions extends SandboxOptions {
  /** The project's git hooks, and the files that its git configuration includes. */
  readonly steering: readonly string[];
}

export interface Policy extends Omit<Plan, "home" | "seed" | "stale"> {
  /** The part of `write` that the grant names. */
  readonly granted: readonly string[];
}

const CERTIFICATES = ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "SSL_CERT_DIR"];
const TEMP = ["/tmp", "/var/tmp"];

/**
 * What the agent may read, write and reach. Throws if the sandbox cannot be made as asked.
 * `outside` lists the programs that make the sandbox, and so run unsandboxed. `given` lists awf's
 * own files for the agent to read.
 */
export function policyOf(
  options: PolicyOptions,
  outside: readonly string[],
  given: readonly string[] = [],
): Policy {
  const { env } = options;
  const folders = {
    cwd: real(options.cwd),
    project: real(options.project),
    worktree: options.worktree && real(options.worktree),
    userHome: real(env.HOME || homedir()),
  };
  checkLinks(options.cwd, folders);
  if (folders.worktree && !isWithin(folders.cwd, folders.worktree))
    throw refusal(
      `${options.cwd} follows a link out of its worktree. If ${folders.cwd} is meant, name that.`,
    );
  const granted = resolveGrant(options.grant, folders);
  if (options.ceiling) checkCeiling(granted, options.ceiling, folders);
  const hidden = [...new Set(options.hidden.map(real))];
  checkNotHidden([...granted.read, ...granted.write], hidden);

  const gitFolders = options.gitFolders.map(real).filter((folder) => existsSync(folder));
  const write = [...granted.write, ...(isWithinAny(folders.cwd, granted.write) ? gitFolders : [])];
  const searched = pathFolders(env).find((folder) => write.includes(real(folder)));
  if (searched !== undefined) {
    throw refusal(
      `${searched} is on PATH, so a program that the agent left there would run outside the sandbox. Take it off PATH.`,
    );
  }
  const installed = [
    ...pathFolders(env).flatMap(withLibraries),
    ...[options.program, process.execPath, ...outside].flatMap((path) => installationOf(path, env)),
  ];
  // A program directly in one of these folders must not make the whole folder readable.
  const wide = [
    folders.userHome,
    folders.cwd,
    ...write,
    ...[...TEMP, env.TMPDIR || []].flat().map(real),
  ];
  const programs = installed.filter((path) => wide.every((it) => !isWithin(it, real(path))));
  const implied = [
    ...programs,
    ...CERTIFICATES.flatMap((name) => env[name] || []),
    ...gitFolders.filter((folder) => basename(folder) === "objects").map(dirname),
    ...options.guarded.filter((path) => basename(path) === "node_modules"),
  ];
  const needed = [
    ...implied.filter((path) => !isWithinAny(real(path), hidden)),
    ...(options.worktree ? [options.worktree] : []),
    ...given,
  ];
  return {
    cwd: folders.cwd,
    userHome: folders.userHome,
    hidden,
    read: [...granted.read, ...needed.filter((path) => !escapesProject(path, folders)).map(real)],
    write,
    granted: granted.write,
    names: [
      options.cwd,
      ...grantedNames(options.grant, folders),
      ...needed,
      ...onPath("node", env),
    ],
    guarded: guardedWithin(write, options, programs),
    domains: granted.network,
  };
}

function checkNotHidden(paths: readonly string[], hidden: readonly string[]): void {
  for (const path of paths) {
    if (path === "/") throw refusal("The whole file system cannot be granted. Name folders.");
    const secret = hidden.find(
      (folder) => isWithin(path, folder) && !isInsideAny(path, [join(folder, "worktrees")]),
    );
    if (secret === undefined) continue;
    throw refusal(
      `${path} is within ${secret}, which is awf's own and hidden from agents. Use another folder.`,
    );
  }
}

function guardedWithin(
  write: readonly string[],
  options: PolicyOptions,
  programs: readonly string[],
): string[] {
  for (const path of options.guarded.map(real)) {
    const named = write.find((root) => isWithin(root, path));
    if (named === undefined) continue;
    throw refusal(
      `\`write\` names ${named}, but a later attempt runs ${path} outside the sandbox, so no agent may change it.`,
    );
  }
  const present = (folder: string, names: readonly string[]) =>
    names.map((name) => join(folder, name)).filter((path) => existsSync(path));
  const settings = [
    ...options.settings,
    ...[
      ...toolSettingsIn([options.cwd, options.worktree ?? options.cwd, ...write]),
      ...options.steering,
    ].filter((path) => existsSync(path)),
  ].filter((path) => !write.some((root) => isWithin(root, real(path))));
  const ofGit = [
    ...options.gitFolders.flatMap((own) =>
      present(own, ["commondir", "gitdir", "config.worktree"]),
    ),
    // `objects/info/alternates` could make git read another repository's objects.
    ...options.gitFolders
      .filter((folder) => basename(folder) === "objects")
      .flatMap((objects) => present(objects, ["info"])),
    ...write
      .filter((root) => basename(root) === ".git")
      .flatMap((root) => [join(root, "hooks"), join(root, "config")]),
  ];

  const held = [...options.guarded, ...settings, ...programs].map(real);
  const used = [...options.guarded, ...options.hidden, ...settings, ...ofGit, options.program];
  // A symlink cannot be mounted over, so nothing would stop the agent from pointing it elsewhere.
  for (const path of used) {
    const link = trace(path).links.find((at) => isInsideAny(at, write) && !isInsideAny(at, held));
    if (link === undefined) continue;
    throw refusal(
      `${link} is a symbolic link, which the agent could point elsewhere, and ${path} is used outside the sandbox. Put the real thing in its place, or leave its folder out of \`write\`.`,
    );
  }
  const all = [...options.guarded, ...settings, ...ofGit, ...programs].map(real);
  const within = [...new Set(all)].filter((path) => isInsideAny(path, write));
  return within.filter((path) => !isInsideAny(path, within));
}

function real(path: string): string {
  return trace(path).real;
}
