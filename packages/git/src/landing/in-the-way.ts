import { lstatSync, readdirSync } from "node:fs";
import { rawOnDisk } from "../on-disk.ts";
import { rawOf } from "../output.ts";
import type { Change } from "./changes.ts";

/**
 * The untracked files that `changes` would overwrite, including the ignored ones, which git would
 * not protect. Paths are in Latin-1 here, one character per byte.
 */
export function filesInTheWay(top: string, changes: readonly Change[]): string[] {
  const bytes = ({ listed }: Change): string => rawOf(listed);
  const at = (path: string): Buffer => rawOnDisk(top, path);
  const statsOf = (path: string) => lstatSync(at(path), { throwIfNoEntry: false });
  const leaving = changes.filter((it) => it.from && !it.wasSubmodule).map(bytes);
  // On a case-insensitive file system, a file renamed to another case seems to exist already.
  const tracked = new Set(leaving.map((path) => path.toLowerCase()));
  const inodes = new Set(leaving.map((path) => inodeOf(at(path))));
  const isTracked = (path: string): boolean =>
    tracked.has(path.toLowerCase()) && inodes.has(inodeOf(at(path)));
  const untrackedAt = (path: string): string[] => {
    if (!statsOf(path)?.isDirectory()) return isTracked(path) ? [] : [path];
    return readdirSync(at(path), "latin1").flatMap((name) => untrackedAt(`${path}/${name}`));
  };

  const arriving = changes.filter((it) => it.to && (!it.from || it.wasSubmodule > it.isSubmodule));
  const found = arriving.flatMap((change) => {
    const names = bytes(change).split("/");
    for (let depth = 1; depth <= names.length; depth++) {
      const path = names.slice(0, depth).join("/");
      const stats = statsOf(path);
      if (!stats) break;
      if (!stats.isDirectory() || (depth === names.length && !change.isSubmodule))
        return untrackedAt(path);
    }
    return [];
  });
  return [...new Set(found)].map((path) => Buffer.from(path, "latin1").toString());
}

function inodeOf(path: Buffer): number | undefined {
  try {
    return lstatSync(path).ino;
  } catch {
    return undefined;
  }
}
