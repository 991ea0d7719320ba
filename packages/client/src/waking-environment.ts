import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Launch, messageOf } from "@awf/core";

/**
 * The variables that the run started with, and no others. Each value is this process's, or else
 * the one in the project's `.env`.
 */
export async function wakingEnvironment(
  cwd: string,
  { path, variables }: NonNullable<Launch["waking"]>,
): Promise<Record<string, string>> {
  const complete = variables.every((name) => process.env[name] !== undefined);
  const saved = complete ? {} : await readDotEnv(join(cwd, ".env"));
  const values = variables.flatMap((name) => {
    const value = process.env[name] ?? saved[name];
    return value === undefined ? [] : [[name, value]];
  });
  return { ...Object.fromEntries(values), PATH: path };
}

async function readDotEnv(file: string): Promise<Record<string, string>> {
  let bytes: Buffer;
  try {
    bytes = await readFile(file);
  } catch (error) {
    // A folder of that name is Python's.
    if (["ENOENT", "EISDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return {};
    throw new Error(`${file} cannot be read (${messageOf(error)})`, { cause: error });
  }
  const mark = bytes.subarray(0, 2).toString("hex");
  const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    text = bytes.toString("latin1");
  }
  if (text.includes("\0")) throw new Error(`${file} is not UTF-8 text: save it as that`);
  const { default: dotenv } = await import("dotenv");
  return dotenv.parse(text);
}
