import { createHash } from "node:crypto";
import { constants, existsSync } from "node:fs";
import { copyFile, mkdir, realpath, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { isWithin } from "@awf/files/internal";
import type { Image } from "@awf/harness";
import type { Attachments } from "./host.ts";

/**
 * Providers refuse an image of over 5 MiB in base64, and would then refuse every later request of
 * the session.
 */
const LARGEST_IMAGE = 3.5 * 2 ** 20;
const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"] as const;

/**
 * Copies into the folder `copies` each file that an agent in `cwd` may not read. Every image is
 * copied too, because the agent may move the original before a retry sends it again.
 */
export async function attach(
  files: readonly string[],
  cwd: string,
  copies: string,
): Promise<Attachments> {
  const each = await Promise.all(files.map((file) => attachOne(file, cwd, copies)));
  return { paths: each.map(({ path }) => path), images: each.flatMap(({ images }) => images) };
}

async function attachOne(
  file: string,
  cwd: string,
  copies: string,
): Promise<{ readonly path: string; readonly images: readonly Image[] }> {
  const name = createHash("sha256").update(file).digest("hex").slice(0, 8);
  const copy = join(copies, name, basename(file));
  const real = await realpath(file).catch(() => undefined);
  // The file has been deleted since an earlier attempt, which may have left a copy.
  if (real === undefined) {
    const path = isReadableFrom(file, cwd) || !existsSync(copy) ? file : copy;
    return { path, images: await imageAt(copy) };
  }
  const isOwn = isReadableFrom(real, await realpath(cwd));
  // The agent may have made this symlink itself, so awf does not follow it out of the folder.
  if (!isOwn && isReadableFrom(file, cwd)) return { path: file, images: [] };
  if (isOwn && (await imageAt(real)).length === 0) return { path: file, images: [] };

  await mkdir(dirname(copy), { recursive: true, mode: 0o700 });
  // An earlier copy of a read-only file cannot be written over.
  await rm(copy, { force: true });
  await copyFile(real, copy, constants.COPYFILE_FICLONE);
  return { path: isOwn ? file : copy, images: await imageAt(copy) };
}

/** Whether an agent in `cwd` may read `path` where it is. A sandbox hides `.awf`. */
function isReadableFrom(path: string, cwd: string): boolean {
  return isWithin(path, cwd) && !isWithin(path, join(cwd, ".awf"));
}

/**
 * Detects the type from the file's bytes, because a provider refuses an image whose stated type is
 * wrong.
 */
async function imageAt(path: string): Promise<Image[]> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile() || found.size > LARGEST_IMAGE) return [];
  const { fileTypeFromFile } = await import("file-type");
  const mime = (await fileTypeFromFile(path))?.mime;
  return IMAGE_TYPES.filter((type) => type === mime).map((mediaType) => ({ path, mediaType }));
}
