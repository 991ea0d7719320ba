import { createHash } from "node:crypto";
import { constants, existsSync } from "node:fs";
import { copyFile, mkdir, realpath, rm, stat } from "node:fs/promises";
import { basename, dirname, join, relative, sep } from "node:path";
import type { Image } from "@awf/harness";
import type { Attachments } from "./host.ts";

/** Providers refuse more than 5 MiB of base64, and would again in every later request. */
const LARGEST_IMAGE = 3.5 * 2 ** 20;
const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"] as const;

/** Copies into `copies` each file that an agent which works in `cwd` may not read. */
export async function attach(
  files: readonly string[],
  cwd: string,
  copies: string,
): Promise<Attachments> {
  const paths = await Promise.all(files.map((file) => readablePath(file, cwd, copies)));
  const images = await Promise.all(paths.map((path) => imageAt(path).catch(() => [])));
  return { paths, images: images.flat() };
}

/** A file that has gone since an earlier attempt keeps the path that it had. */
async function readablePath(file: string, cwd: string, copies: string): Promise<string> {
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

/** By its bytes, since a provider refuses an image whose stated type is wrong. */
async function imageAt(path: string): Promise<Image[]> {
  if ((await stat(path)).size > LARGEST_IMAGE) return [];
  const { fileTypeFromFile } = await import("file-type");
  const mime = (await fileTypeFromFile(path))?.mime;
  return IMAGE_TYPES.filter((type) => type === mime).map((mediaType) => ({ path, mediaType }));
}
