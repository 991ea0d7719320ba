import { readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";

const MAX_LINKS = 40;

/** Whether `path` is one of `folders` or lies inside one, once every symlink is followed. */
export function leadsInto(path: string, folders: readonly string[]): boolean {
  const target = join(followLinks(path), sep);
  return folders.some((folder) => target.startsWith(join(followLinks(folder), sep)));
}

/** Like `realpath`, but also for a file that does not exist yet, and for a symlink to one. */
export function followLinks(path: string, followed = 0): string {
  const real = unlessThrown(() => realpathSync.native(path));
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const folder = followLinks(dirname(path), followed);
  const own = join(folder, basename(path));
  const link = followed < MAX_LINKS ? unlessThrown(() => readlinkSync(own)) : undefined;
  if (link === undefined) return own;
  // Not `resolve`, which would cancel a `..` against a name that is itself a link.
  return followLinks(link.startsWith(sep) ? link : `${folder}${sep}${link}`, followed + 1);
}

function unlessThrown(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
