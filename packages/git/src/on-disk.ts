import { accessSync, constants, lstatSync, type Stats } from "node:fs";
import { bytesOf, rawOf } from "./output.ts";

/** `file` includes a symlink. A pipe or a socket is `absent`, as is all that is behind a symlink. */
export type OnDisk = "file" | "folder" | "absent" | "unreadable";

/** Tells what is at each path that git has listed in the checkout at `top`. */
export function fileKindsIn(top: string): (listed: string) => OnDisk {
  const prefix = Buffer.from(`${top}/`);
  const folders = new Map<string, boolean>();
  const statsOf = (path: Buffer): Stats | undefined =>
    lstatSync(Buffer.concat([prefix, path]), { throwIfNoEntry: false });

  const isInFolder = (path: Buffer): boolean => {
    const slash = path.lastIndexOf("/");
    if (slash < 0) return true;
    const parent = path.subarray(0, slash);
    const key = parent.toString("latin1");
    const real =
      folders.get(key) ?? (isInFolder(parent) && statsOf(parent)?.isDirectory() === true);
    folders.set(key, real);
    return real;
  };

  return (listed) => {
    const path = bytesOf(listed);
    try {
      const stats = isInFolder(path) ? statsOf(path) : undefined;
      if (stats?.isDirectory()) return "folder";
      if (stats?.isFile()) accessSync(Buffer.concat([prefix, path]), constants.R_OK);
      return stats?.isFile() || stats?.isSymbolicLink() ? "file" : "absent";
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "ENOENT" ? "absent" : "unreadable";
    }
  };
}

/** Where a listed path is on disk, even if its name is not UTF-8. */
export function onDisk(top: string, listed: string): Buffer {
  return rawOnDisk(top, rawOf(listed));
}

/** Like `onDisk`, for a path as `rawOf` gives it. */
export function rawOnDisk(top: string, raw: string): Buffer {
  return Buffer.concat([Buffer.from(`${top}/`), Buffer.from(raw, "latin1")]);
}
