import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "@awf/core";

/** The variables in a project's `.env`. Rejects if that is there and cannot be read. */
export async function readDotEnv(project: string): Promise<Record<string, string>> {
  const file = join(project, ".env");
  let bytes: Buffer;
  try {
    bytes = await readFile(file);
  } catch (error) {
    // A folder named `.env` is a Python virtual environment.
    if (["ENOENT", "EISDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return {};
    throw new Error(`${file} cannot be read (${messageOf(error)})`, { cause: error });
  }
  const { decodeText } = await import("../decode-text.ts");
  const { default: dotenv } = await import("dotenv");
  return dotenv.parse(decodeText(file, bytes));
}
