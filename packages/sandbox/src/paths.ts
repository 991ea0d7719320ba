import { existsSync, lstatSync, readlinkSync } from "node:fs";
import { dirname, isAbsolute, join, sep } from "node:path";

const MAX_LINKS = 40;

/** Whether `path` is `folder` or lies inside it. */
export function isWithin(path: string, folder: string): boolean {
  return join(path, sep).startsWith(join(folder, sep));
}

export function isWithinAny(path: string, folders: readonly string[]): boolean {
  return folders.some((folder) => isWithin(path, folder));
}

export function isInsideAny(path: string, folders: readonly string[]): boolean {
  return folders.some((folder) => path !== folder && isWithin(path, folder));
}

export function existingRealPath(path: string): string | undefined {
  return existsSync(path) ? trace(path).real : undefined;
}

export interface Trace {
  /** Where the path leads, whether or not anything is there. */
  readonly real: string;
  /** The real location of each symlink in the path. */
  readonly links: readonly string[];
  /** The folders that the path enters and then leaves by `..`. They must exist too. */
  readonly detours: readonly string[];
}

/**
 * Resolves a path as the kernel does: `..` after a symlink goes to the parent of the link's target.
 */
export function trace(path: string): Trace {
  const links: string[] = [];
  const detours: string[] = [];
  const follow = (from: string, way: string): string =>
    way.split(sep).reduce(step, isAbsolute(way) ? sep : from);
  const step = (folder: string, name: string): string => {
    if (name === "..") {
      detours.push(folder);
      return dirname(folder);
    }
    const next = join(folder, name);
    if (next === folder || links.length >= MAX_LINKS || !isLink(next)) return next;
    links.push(next);
    return follow(folder, readlinkSync(next));
  };
  return { real: follow(isAbsolute(path) ? sep : process.cwd(), path), links, detours };
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}
