import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { awfHome } from "@awf/client/coordinator";
import { createOnce } from "@awf/files/internal";

const KEY_BYTES = 32;

/** In awf's home, which no sandboxed agent can see. */
function keyFile(): string {
  return join(awfHome(), "link.key");
}

/**
 * Read at each use, so that deleting the file revokes every link at once. `undefined` if there is
 * no key.
 */
export async function readLinkKey(): Promise<Buffer | undefined> {
  const file = keyFile();
  const text = await readFile(file, "utf8").catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
  });
  if (text === undefined) return undefined;
  const key = Buffer.from(text.trim(), "hex");
  if (key.length >= KEY_BYTES) return key;
  throw new Error(`${file} is not a key. Delete it, and awf makes a new one.`);
}

/** Creates the key on first use. If several processes race, they all get the winner's key. */
export async function ensureLinkKey(): Promise<Buffer> {
  const known = await readLinkKey();
  if (known) return known;
  createOnce(keyFile(), `${randomBytes(KEY_BYTES).toString("hex")}\n`);
  const made = await readLinkKey();
  if (!made) throw new Error(`${keyFile()} cannot be read. If it is a symlink, delete it.`);
  return made;
}
