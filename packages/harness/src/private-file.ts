import { randomBytes } from "node:crypto";
import { renameSync, writeFileSync } from "node:fs";

/** Replaces `path` atomically, and never writes through a symlink that an agent has put there. */
export function writePrivateFile(path: string, text: string): void {
  const draft = `${path}.${randomBytes(6).toString("hex")}`;
  writeFileSync(draft, text, { flag: "wx", mode: 0o600 });
  renameSync(draft, path);
}
