import { accessSync, constants, statSync } from "node:fs";
import { messageOf } from "@awf/core";
import { misuse } from "../schemas/misuse.ts";

const MIB = 2 ** 20;
const MOST_FILES = 20;
const LARGEST_FILE = 100 * MIB;

export function checkFileList(key: string, files: unknown): void {
  if (!Array.isArray(files) || files.some((file) => typeof file !== "string" || file === ""))
    throw misuse(`The \`files\` of ${key}.run are a list of paths, such as ["screenshot.png"].`);
  if (files.length > MOST_FILES) {
    throw misuse(
      `${key}.run has ${files.length} files, and the limit is ${MOST_FILES}. Put them in a folder, and name that in the prompt and in \`permissions.read\`.`,
    );
  }
}

/** Throws for a file that cannot be attached, before any turn is paid for. */
export function checkFiles(key: string, paths: readonly string[]): void {
  for (const path of paths) {
    const problem = problemWith(path);
    if (problem) throw misuse(`${key}.run cannot attach ${path}: ${problem}`);
  }
}

function problemWith(path: string): string | undefined {
  const instead = "Name it in the prompt, and put its folder in `permissions.read`.";
  try {
    const found = statSync(path);
    if (!found.isFile()) return `it is not a regular file. ${instead}`;
    if (found.size > LARGEST_FILE)
      return `it is over the limit of ${LARGEST_FILE / MIB} MiB. ${instead}`;
    accessSync(path, constants.R_OK);
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT"
      ? "there is no such file. Paths are relative to wf.cwd."
      : `it cannot be read (${messageOf(error)}).`;
  }
}
