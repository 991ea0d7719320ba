import { readFile } from "node:fs/promises";

/** The `host:port` of an HTTP URL, as a list of one; empty for anything else. */
export function domainOf(url: unknown): string[] {
  if (typeof url !== "string" || !URL.canParse(url)) return [];
  const { protocol, hostname, port } = new URL(url);
  if (protocol !== "http:" && protocol !== "https:") return [];
  return [`${hostname}:${port || (protocol === "http:" ? 80 : 443)}`];
}

/** The text of one of a CLI's settings files, or `undefined` when the user has none. */
export async function readSettings(file: string): Promise<string | undefined> {
  try {
    return (await readFile(file, "utf8")).replace(/^\uFEFF/, "");
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return;
    throw error;
  }
}
