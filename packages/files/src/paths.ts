import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";

/** Whether `path` is `folder` or lies inside it. */
export function isWithin(path: string, folder: string): boolean {
  return join(path, sep).startsWith(join(folder, sep));
}

export function isWithinAny(path: string, folders: readonly string[]): boolean {
  return folders.some((folder) => isWithin(path, folder));
}

/** Nearest first, up to the root. */
export function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}

/** Follows symlinks. False for a path that cannot be reached. */
export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** Follows symlinks. False for a path that cannot be reached. */
export function isFolder(path: string): boolean {
  return existsSync(`${path}/.`);
}

/** The names of a folder's entries. Empty for a folder that cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** The paths up to and including the first that is a file. All of them, if none is. */
export function upToFirstFile(paths: readonly string[]): string[] {
  return paths.slice(0, paths.findIndex(isFile) + 1 || undefined);
}
