import { access, constants, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { messageOf } from "@awf/core";
import type { Image } from "@awf/harness";
import type { AgentDriver } from "../hosting/host.ts";
import { misuse } from "../schemas/misuse.ts";

const MIB = 2 ** 20;
const MOST_FILES = 20;
const LARGEST_FILE = 100 * MIB;
/** Providers refuse more than 5 MiB of base64, and would again in every later request. */
const LARGEST_IMAGE = 3.5 * MIB;
const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"] as const;

/** The `files` of an `agent.run`, as the agent gets them. */
export interface Attachments {
  readonly paths: readonly string[];
  readonly images: readonly Image[];
}

export function checkFileList(key: string, files: unknown): void {
  if (!Array.isArray(files) || files.some((file) => typeof file !== "string" || file === ""))
    throw misuse(`The \`files\` of ${key}.run are a list of paths, such as ["screenshot.png"].`);
  if (files.length > MOST_FILES) {
    throw misuse(
      `${key}.run has ${files.length} files, and the limit is ${MOST_FILES}. Put them in a folder, and name that in the prompt and in \`permissions.read\`.`,
    );
  }
}

/** Rejects for a file that cannot be attached, before any turn is paid for. */
export async function checkFiles(
  key: string,
  files: readonly string[],
  base: string,
): Promise<void> {
  for (const path of files.map((file) => resolve(base, file))) {
    const problem = await problemWith(path);
    if (problem) throw misuse(`${key}.run cannot attach ${path}: ${problem}`);
  }
}

export async function attach(
  driver: AgentDriver,
  files: readonly string[],
  base: string,
): Promise<Attachments> {
  const given = [...new Set(files.map((file) => resolve(base, file)))];
  const paths = await Promise.all(given.map((path) => driver.share?.(path) ?? path));
  const images = await Promise.all(paths.map((path) => imageAt(path).catch(() => [])));
  return { paths, images: images.flat() };
}

async function problemWith(path: string): Promise<string | undefined> {
  const instead = "Name it in the prompt, and put its folder in `permissions.read`.";
  try {
    const found = await stat(path);
    if (!found.isFile()) return `it is not a regular file. ${instead}`;
    if (found.size > LARGEST_FILE)
      return `it is over the limit of ${LARGEST_FILE / MIB} MiB. ${instead}`;
    await access(path, constants.R_OK);
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT"
      ? "there is no such file. Paths are relative to wf.cwd."
      : `it cannot be read (${messageOf(error)}).`;
  }
}

/** By its bytes, since a provider refuses an image whose stated type is wrong. */
async function imageAt(path: string): Promise<Image[]> {
  if ((await stat(path)).size > LARGEST_IMAGE) return [];
  const { fileTypeFromFile } = await import("file-type");
  const mime = (await fileTypeFromFile(path))?.mime;
  return IMAGE_TYPES.filter((type) => type === mime).map((mediaType) => ({ path, mediaType }));
}
