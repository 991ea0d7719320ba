import { createHash } from "node:crypto";
import { constants, existsSync } from "node:fs";
import { copyFile, mkdir, realpath, rm } from "node:fs/promises";
import { basename, dirname, join, relative, sep } from "node:path";

/**
 * A path by which an agent that works in `cwd` may read `file`: the file's own, or that of a copy in
 * `copies`. A file that has gone since an earlier attempt keeps the path that it had.
 */
export async function readablePath(file: string, cwd: string, copies: string): Promise<string> {
  const real = await realpath(file).catch(() => undefined);
  const name = createHash("sha256").update(file).digest("hex").slice(0, 8);
  const copy = join(copies, name, basename(file));
  if (real === undefined) return existsSync(copy) ? copy : file;
  // A link in its own folder is not followed for it, since it may have made that link itself.
  if (isInside(file, cwd) || isInside(real, await realpath(cwd))) return file;
  await mkdir(dirname(copy), { recursive: true, mode: 0o700 });
  // An earlier copy of a read-only file cannot be written over.
  await rm(copy, { force: true });
  await copyFile(real, copy, constants.COPYFILE_FICLONE);
  return copy;
}

/** A sandbox hides `.awf`, so that counts as outside. */
function isInside(path: string, cwd: string): boolean {
  const [top] = relative(cwd, path).split(sep);
  return top !== ".." && top !== ".awf";
}
