import { readFile } from "node:fs/promises";

/** The text of one of a CLI's settings files, or `undefined` when the user has none. */
export async function readSettings(file: string): Promise<string | undefined> {
  try {
    return (await readFile(file, "utf8")).replace(/^\uFEFF/, "");
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return;
    throw error;
  }
}
