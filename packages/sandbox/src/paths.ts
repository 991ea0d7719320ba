import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";

const MOST_LINKS = 40;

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
  try {
    return realpathSync(path);
  } catch {
    return undefined;
  }
}

/** Where `path` leads, whether or not anything is there, and where each link on the way lies. */
export function trace(path: string, links: string[] = []): { real: string; links: string[] } {
  if (dirname(path) === path) return { real: path, links };
  const folder = trace(dirname(path), links).real;
  const own = join(folder, basename(path));
  if (links.length >= MOST_LINKS || !isLink(own)) return { real: own, links };
  links.push(own);
  return trace(resolve(folder, readlinkSync(own)), links);
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}
