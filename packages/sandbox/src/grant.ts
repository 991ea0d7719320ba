import { join, resolve } from "node:path";
import { isWithin, isWithinAny, trace } from "@awf/files/internal";
import { existingRealPath } from "./paths.ts";
import { refusal } from "./refusal.ts";
import type { Grant } from "./types.ts";

export interface AgentFolders {
  /** Real paths. */
  readonly cwd: string;
  readonly project: string;
  readonly worktree?: string;
  readonly userHome: string;
}

/** Resolves the grant's paths to real paths, and adds the agent's folder to `read`. */
export function resolveGrant(grant: Grant, folders: AgentFolders): Required<Grant> {
  const paths = (list: "read" | "write") =>
    (grant[list] ?? []).map((entry) => resolveEntry(list, entry, folders));
  return {
    read: [folders.cwd, ...paths("read")],
    write: paths("write"),
    network: grant.network ?? [],
  };
}

/** The grant's paths made absolute, with their symlinks unresolved. */
export function grantedNames({ read = [], write = [] }: Grant, folders: AgentFolders): string[] {
  return [...read, ...write].map((entry) => absolutePath(entry, folders));
}

/** Throws unless `ceiling` allows all that `grant` does. */
export function checkCeiling(grant: Required<Grant>, ceiling: Grant, folders: AgentFolders): void {
  // Skip a ceiling's path that does not exist here: it may exist only in another agent's folder.
  const paths = (list: readonly string[] = []) =>
    list.flatMap((entry) => existingRealPath(absolutePath(entry, folders)) ?? []);
  const write = paths(ceiling.write);
  const read = [folders.cwd, ...paths(ceiling.read), ...write];
  const [beyond] = [
    ...grant.read.filter((path) => !isWithinAny(path, read)).map((path) => `read ${path}`),
    ...grant.write.filter((path) => !isWithinAny(path, write)).map((path) => `write ${path}`),
    ...grant.network
      .filter((domain) => !ceiling.network?.some((allowed) => covers(allowed, domain)))
      .map((domain) => `reach ${domain}`),
  ];
  if (beyond === undefined) return;
  throw refusal(
    `It asks to ${beyond}, which the run's --sandbox does not allow. Add that to the file, or ask for less.`,
  );
}

function resolveEntry(list: string, entry: string, folders: AgentFolders): string {
  const path = absolutePath(entry, folders);
  const real = existingRealPath(path);
  if (real === undefined) {
    const next = /[*?]/.test(entry) ? "Name a folder or a file, not a pattern" : "Create it first";
    throw refusal(`\`${list}\` names ${path}, which does not exist. ${next}.`);
  }
  checkLinks(path, folders);
  return real;
}

/**
 * Whether `path` follows a symlink in the project to somewhere outside. Such a symlink is not
 * trusted, because a checkout can bring one, and another agent can leave one.
 */
export function escapesProject(
  path: string,
  { cwd, project, worktree = project }: AgentFolders,
): boolean {
  const { real, links } = trace(path);
  return [project, worktree, cwd].some(
    (folder) =>
      links.some((link) => isWithin(link, folder)) &&
      !isWithinAny(real, [project, worktree, folder]),
  );
}

export function checkLinks(path: string, folders: AgentFolders): void {
  if (!escapesProject(path, folders)) return;
  throw refusal(
    `${path} follows a link out of the project. If ${trace(path).real} is meant, name that.`,
  );
}

function absolutePath(entry: string, { cwd, userHome }: AgentFolders): string {
  return resolve(cwd, /^~(\/|$)/.test(entry) ? join(userHome, entry.slice(1)) : entry);
}

function covers(allowed: string, domain: string): boolean {
  const split = (text: string) => text.toLowerCase().split(/:(?=\d+$)/);
  const [[outer = "", outerPort], [inner = "", innerPort]] = [split(allowed), split(domain)];
  const host = outer === inner || (outer.startsWith("*.") && inner.endsWith(outer.slice(1)));
  return host && (outerPort === undefined || outerPort === innerPort);
}
