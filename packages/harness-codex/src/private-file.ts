import { randomBytes } from "node:crypto";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Replaces `path` in one step, and never writes through a link that an agent has put there. */
export function writePrivateFile(path: string, text: string): void {
  const draft = `${path}.${randomBytes(6).toString("hex")}`;
  writeFileSync(draft, text, { flag: "wx", mode: 0o600 });
  renameSync(draft, path);
}

/** Files in `folder` for secrets, which are to be removed as soon as nothing needs them. */
export function secretFiles(folder: string): { hide(text: string): string; removeAll(): void } {
  const paths: string[] = [];
  return {
    hide(text) {
      const path = join(folder, `secret-${randomBytes(6).toString("hex")}`);
      writePrivateFile(path, text);
      paths.push(path);
      return path;
    },
    removeAll() {
      for (const path of paths.splice(0)) rmSync(path, { force: true, recursive: true });
    },
  };
}
