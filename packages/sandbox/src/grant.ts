import { join, resolve } from "node:path";
import { existingRealPath, isWithin, isWithinAny, trace } from "./paths.ts";
import { refusal } from "./refusal.ts";
import type { Grant } from "./types.ts";

export interface Place {
  /** Real paths. */
  readonly cwd: string;
  readonly project: string;
  readonly worktree?: string;
  readonly userHome: string;
}

/** The grant with real paths, the agent's folder among those it reads. */
export function resolveGrant(grant: Grant, place: Place): Required<Grant> {
  const paths = (list: "read" | "write") =>
    (grant[list] ?? []).map((entry) => resolveEntry(list, entry, place));
  return {
    read: [place.cwd, ...paths("read")],
    write: paths("write"),
    network: grant.network ?? [],
  };
}

/** The grant's paths as absolute ones, with their links still in them. */
export function grantedNames({ read = [], write = [] }: Grant, place: Place): string[] {
  return [...read, ...write].map((entry) => written(entry, place));
}

/** Throws unless `ceiling` allows all that `grant` does. */
export function checkCeiling(grant: Required<Grant>, ceiling: Grant, place: Place): void {
  // What only other agents' folders have is no fault of this one.
  const paths = (list: readonly string[] = []) =>
    list.flatMap((entry) => existingRealPath(written(entry, place)) ?? []);
  const write = paths(ceiling.write);
  const read = [place.cwd, ...paths(ceiling.read), ...write];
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

function resolveEntry(list: string, entry: string, place: Place): string {
  const path = written(entry, place);
  const real = existingRealPath(path);
  if (real === undefined) {
    const next = /[*?]/.test(entry) ? "Name a folder or a file, not a pattern" : "Create it first";
    throw refusal(`\`${list}\` names ${path}, which does not exist. ${next}.`);
  }
  checkLinks(path, place);
  return real;
}

/** A checkout can bring a link with it, and another agent can leave one. */
export function leadsAway(path: string, { cwd, project, worktree = project }: Place): boolean {
  const { real, links } = trace(path);
  return [project, worktree, cwd].some(
    (folder) =>
      links.some((link) => isWithin(link, folder)) &&
      !isWithinAny(real, [project, worktree, folder]),
  );
}

export function checkLinks(path: string, place: Place): void {
  if (!leadsAway(path, place)) return;
  throw refusal(
    `${path} follows a link out of the project. If ${trace(path).real} is meant, name that.`,
  );
}

function written(entry: string, { cwd, userHome }: Place): string {
  return resolve(cwd, /^~(\/|$)/.test(entry) ? join(userHome, entry.slice(1)) : entry);
}

function covers(allowed: string, domain: string): boolean {
  const split = (text: string) => text.toLowerCase().split(/:(?=\d+$)/);
  const [[outer = "", outerPort], [inner = "", innerPort]] = [split(allowed), split(domain)];
  const host = outer === inner || (outer.startsWith("*.") && inner.endsWith(outer.slice(1)));
  return host && (outerPort === undefined || outerPort === innerPort);
}
