import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { isWithinAny } from "./paths.ts";

const MAX_LINKS = 40;

/** Like `realpath`, but also for a file that does not exist yet, and for a symlink to one. */
export function realPath(path: string): string {
  return onDisk(path) ?? spelledAsOnDisk(trace(path).real);
}

export function isSamePath(a: string, b: string): boolean {
  return a === b || realPath(a) === realPath(b);
}

/** Whether `path` is one of `folders` or lies inside one, once every symlink is followed. */
export function leadsInto(path: string, folders: readonly string[]): boolean {
  return isWithinAny(realPath(path), folders.map(realPath));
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
    if (next === folder || links.length >= MAX_LINKS || !isSymlink(next)) return next;
    links.push(next);
    return follow(folder, readlinkSync(next));
  };
  return { real: follow(isAbsolute(path) ? sep : process.cwd(), path), links, detours };
}

export function isSymlink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

/** Where names ignore letter case, the part of the path that exists gets the disk's case. */
function spelledAsOnDisk(path: string): string {
  if (dirname(path) === path) return path;
  return onDisk(path) ?? join(spelledAsOnDisk(dirname(path)), basename(path));
}

function onDisk(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}
